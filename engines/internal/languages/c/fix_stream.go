package c

import (
	"fmt"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

func usesForeignCall(p *propose.Problem) bool {
	first, _ := p.LineTokens()
	isStream := p.IsOneOf(p.Token, "cout", "cin", "System", "std") || p.Text(first) == "std"
	return isStream || p.Is(explain.UnknownFunction) && (p.Name == "len" || p.Name == "length")
}

// foreignCalls writes another language's printing, reading and measuring as C does them.
func foreignCalls(r reading) suggestions {
	if r.Is(explain.UnknownFunction) {
		call := r.around("call")
		if len(checks.Arguments(call)) != 1 || r.IsDeclared(r.Name) {
			return nil
		}
		return length(r, call.Span, checks.Argument(call, 0))
	}
	start := r.Token
	for start > 0 && !r.IsOneOf(start-1, ";", "{", "}", ")", "else") && r.Token-start < 4 {
		start--
	}
	end := r.Find(start, ";")
	if end == len(r.File.Tokens) || end == start {
		return nil
	}
	// The statement is read alone in its place, since "std::" breaks the tree.
	code := strings.ReplaceAll(r.TextOf(start, end), "std::", "")
	span := r.SpanOf(start, end)
	types := readEdited(r.Problem, propose.Replace(span, code))
	if types == nil {
		return nil
	}
	stream := types.NodeAt(span.Start)
	statement := stream.Within("statement").Item(0)
	var call string
	switch stream.Text() {
	case "cout":
		call = printing(types, operands(statement, "<<")[1:], "")
	case "cin":
		call = scanning(types, operands(statement, ">>")[1:])
	case "System":
		ending := map[bool]string{true: `\n`}[statement.Name() == "println"]
		if strings.HasPrefix(statement.Name(), "print") && len(checks.Arguments(statement)) == 1 {
			call = printing(types, joined(checks.Argument(statement, 0)), ending)
		}
	default:
		return nil
	}
	hint := fmt.Sprintf("'%s' belongs to another language.", stream.Text())
	const advice = "C prints with 'printf', and reads with 'scanf'."
	if call == "" {
		return refuse(hint, advice)
	}
	edits := including(r.Problem, "stdio", propose.Replace(span, call+";"))
	return offer(edits, "Write '"+call+"'", probable, hint, advice)
}

// operands returns those of a run of one operator. There is always at least one.
func operands(n *node, operator string) []*node {
	if !n.Is("binary") || !n.Does(operator) {
		return []*node{n}
	}
	return append(operands(n.Children[0], operator), n.Get("right"))
}

// joined returns the parts of a text that is put together with '+'.
func joined(n *node) []*node {
	if parts := operands(n, "+"); parts[0].Is("string") {
		return parts
	}
	return []*node{n}
}

var conversions = map[string]string{
	"int": "%d", "long": "%ld", "char": "%c", "char*": "%s", "float": "%g", "double": "%g",
}

// printing returns a call of printf for some values, or "" if a type is unknown.
func printing(types *checks.Pass, values []*node, ending string) string {
	var format, arguments string
	for _, value := range values {
		text := value.Text()
		switch conversion := conversions[types.TypeOf(value)]; {
		case text == "endl":
			format += `\n`
		case value.Is("string", "char") && len(value.Tokens()) == 1 && value.Tokens()[0].Kind != syntax.Punctuation:
			literal := checks.AsString(value)
			format += strings.ReplaceAll(literal[1:len(literal)-1], "%", "%%")
		case conversion == "":
			return ""
		default:
			format += conversion
			arguments += ", " + text
		}
	}
	if format == "" {
		return ""
	}
	return `printf("` + format + ending + `"` + arguments + ")"
}

// scanning returns a call of scanf for some variables, or "" if a type is unknown.
func scanning(types *checks.Pass, targets []*node) string {
	reads := map[string]string{"int": "%d", "long": "%ld", "char": " %c", "char*": "%s", "float": "%f", "double": "%lf"}
	var format, arguments string
	for _, target := range targets {
		kind := types.TypeOf(target)
		switch {
		case reads[kind] == "":
			return ""
		case kind == "char*":
			arguments += ", " + target.Text()
		default:
			arguments += ", &" + target.Text()
		}
		format += reads[kind]
	}
	if format == "" {
		return ""
	}
	return `scanf("` + format + `"` + arguments + ")"
}
