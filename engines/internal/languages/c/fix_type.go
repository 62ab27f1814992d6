package c

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

func lacksType(p *propose.Problem) bool { return p.Is(missingType, explain.UnknownType) }

// missingTypes gives a type to a function, a parameter or a variable that has none.
func missingTypes(r reading) suggestions {
	at := r.Token
	open := r.Opener(at, "(", ")")
	if r.Text(at+1) == "(" && r.Is(missingType) && r.Says("type of '") { // gcc points at the function
		open = at + 1
	}
	atTop := r.Opener(at, "{", "}") < 0
	switch {
	case open >= 0 && atTop:
		return parameterTypes(r, open)
	case !r.Is(missingType) || !r.IsKind(at, syntax.Name):
		return nil
	case r.Text(at+1) == "(" && r.Text(r.Closer(at+1, ")")+1) == "{":
		return resultTypes(r, at)
	case atTop && r.Counts["{"] != r.Counts["}"], r.Text(at+1) == "(":
		return nil // it is a statement that a brace has left outside its function
	}
	kind := "int"
	if r.Text(at+1) == "=" && r.IsKind(at+2, syntax.Number) {
		kind = checks.NumberType(r.Text(at + 2))
	}
	hint := fmt.Sprintf("The declaration of '%s' has no type.", r.Text(at))
	return offer(propose.Insert(r.File.Tokens[at].Start, kind+" "), fmt.Sprintf("Declare '%s' as %s", r.Text(at), kind),
		probable, hint, "")
}

// resultTypes gives a function the type of what it returns.
func resultTypes(r reading, name int) suggestions {
	start := r.File.Tokens[name].Start
	kind := "void"
	body := r.Closer(name+1, ")") + 1
	for i := body; i < r.Closer(body, "}"); i++ {
		if r.Text(i) == "return" && r.Text(i+1) != ";" {
			kind = "int"
		}
	}
	// With a type in place, the function can be read.
	if types := readEdited(r.Problem, propose.Insert(start, "int ")); types != nil && kind == "int" {
		if returned := types.ReturnedType(types.Definition(r.Text(name))); returned != "" && returned != "char" {
			kind = returned
		}
	}
	confidence := probable
	if r.Text(name) == "main" {
		kind, confidence = "int", certain
	}
	written := strings.Replace(kind+" ", "* ", " *", 1)
	hint := fmt.Sprintf("'%s' does not say what type it returns.", r.Text(name))
	title := fmt.Sprintf("Declare '%s' as %s", r.Text(name), strings.TrimSpace(written))
	return offer(propose.Insert(start, written), title, confidence, hint, "")
}

// parameterTypes gives each bare name in a definition's parameters the type of the one before it.
func parameterTypes(r reading, open int) suggestions {
	end := r.Closer(open, ")")
	var edits analysis.Edits
	kind := "int"
	confidence := likely
	for i := open + 1; i < end; i++ {
		isBare := r.IsKind(i, syntax.Name) && r.IsOneOf(i+1, ",", ")", "[")
		if r.Text(i) == "[" { // an array's items are as often of another type
			confidence = 0.3
		}
		switch {
		case !r.IsOneOf(i-1, "(", ","):
		case isBare && r.Visible[r.Text(i)].Role != syntax.TypeName:
			edits = append(edits, propose.Insert(r.File.Tokens[i].Start, kind+" ")...)
		case r.IsOneOf(i, "int", "long", "float", "double", "char"):
			kind = r.Text(i)
		}
	}
	if edits == nil || !r.IsOneOf(end+1, "{", ";") || r.Counts["{"] != r.Counts["}"] {
		return nil
	}
	title := fmt.Sprintf("Give each parameter of '%s' a type", r.Text(open-1))
	return offer(edits, title, confidence, "Each parameter needs a type of its own.", "")
}

var usesVoid = says("void value not ignored", "incompatible type 'void'", "invalid use of void")

// voidResults lets a function return the value that its caller uses.
func voidResults(r reading) suggestions {
	call := r.around("statement", "declaration", "return", "if", "while").Find(func(n *node) bool {
		return n.Is("call") && n.End > r.Error.At && r.types.TypeOf(n) == "void" && !n.Parent.Is("statement")
	})
	function := r.types.Definition(call.Name())
	if function == nil {
		return nil
	}
	hint := fmt.Sprintf("'%s' is declared 'void', so it gives no value to use here.", call.Name())
	if kind := r.types.ReturnedType(function); kind != "" {
		title := fmt.Sprintf("Make '%s' return '%s'", call.Name(), kind)
		return offer(r.types.Retype(function, kind), title, probable, hint, "Its 'return' gives one.")
	}
	if checks.ReturnedValue(function) != nil {
		return nil
	}
	return refuse(hint, "Either give it a type and a 'return', or call it as a statement of its own.")
}

// caseLabels puts one character in single quotes, and says that a switch takes no strings.
func caseLabels(p *propose.Problem) suggestions {
	if !p.Is(badSwitch) {
		return nil
	}
	body := p.Opener(p.Token, "{", "}")
	if p.Says("switch quantity", "statement requires") {
		body = p.Find(p.Token, "{")
	}
	var edits analysis.Edits
	for i := max(body, 0); i < p.Closer(body, "}"); i++ {
		if p.Text(i-1) != "case" || !p.IsKind(i, syntax.String) {
			continue
		}
		text := strings.Trim(p.Text(i), `"`)
		if len(text) != 1 || p.Says("switch quantity", "statement requires") {
			return refuse("A 'switch' cannot compare strings.", "Use 'if' and 'else if', with 'strcmp'.")
		}
		edits = append(edits, propose.Replace(p.File.Tokens[i].Span, "'"+text+"'")...)
	}
	if edits == nil {
		return nil
	}
	return offer(edits, "Put each case's character in single quotes", certain,
		"Double quotes make a string, and a 'case' needs one character.", "Use single quotes.")
}
