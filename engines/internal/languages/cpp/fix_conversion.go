package cpp

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

var conversion = regexp.MustCompile(`^cannot convert '([^']+)' to '([^']+)'`)

// valueAt returns the expression whose type the error is about.
func valueAt(p *problem) run {
	at := min(p.File.TokenFrom(p.Error.At), len(p.File.Tokens)-1)
	switch {
	case p.Text(at+1) == "=" && isName(p, at):
		return until(p, at+2, ",")
	case p.IsOneOf(at, "=", "return"):
		return until(p, at+1, ",")
	case p.Text(at) == ")":
		at = p.Opener(at, "(", ")")
	case p.Text(at) == "]":
		at = p.Opener(at, "[", "]")
	}
	for at > 0 && !p.IsOneOf(at-1, "(", "[", "{", "}", ",", ";", "=", "+=", "return", "case") && !endsClause(p, at-1) {
		at--
		if p.Text(at) == ")" {
			at = p.Opener(at, "(", ")")
		} else if p.Text(at) == "]" {
			at = p.Opener(at, "[", "]")
		}
	}
	if p.Text(at-1) == "case" {
		return until(p, at, ":")
	}
	return until(p, max(at, 0), ",")
}

// conversions mends a value that is not of the type which is wanted.
func conversions(p *problem) suggestions {
	match := conversion.FindStringSubmatch(p.Restated)
	value := valueAt(p)
	if match == nil || value.empty() {
		return nil
	}
	return convert(p, value, bare(match[1]), bare(match[2]))
}

// convert turns a value of one bare type into one of another.
func convert(p *problem, value run, from, to string) suggestions {
	hint := fmt.Sprintf("This value is of type '%s', where one of type '%s' is wanted.", asWritten(p, from),
		asWritten(p, to))
	call := func(function, advice string, confidence float64) suggestions {
		name, include := standard(p, function)
		edits := append(include, wrap(p, value, name+"(", ")")...)
		return offer(edits, "Convert it with '"+function+"'", confidence, hint, advice)
	}
	isOperand := operandFrom(p, value.first) == value
	switch {
	case p.Text(value.first) == "new" && !strings.HasSuffix(to, "*") && !p.IsOneOf(value.first+1, builtInTypes...):
		return withoutNew(p, value)
	case value.single() && p.IsKind(value.first, syntax.String):
		return convertLiteral(p, value.first, to)
	case value.single() && p.IsKind(value.first, syntax.Char) && isTextType(to):
		return doubleQuotes(p, value.first)
	case isCString(from) && isNumber(to):
		return quotedNames(p, value)
	case from == "string" && isCString(to) && isOperand:
		return offer(after(p, value.last, ".c_str()"), "Pass "+quoted(code(p, value)+".c_str()"), probable,
			"This is a 'string', and what is wanted is C's kind of text, an array of characters.",
			"'c_str()' gives that.")
	case from == "string" && isNumber(to) && p.Text(value.first-1) != "return":
		parser := map[string]string{"double": "stod", "float": "stof", "int": "stoi"}[to]
		if parser == "" {
			parser = "stoll"
		}
		return call(parser, "'"+parser+"' reads the number in a string.", likely)
	case isNumber(from) && to == "string":
		return call("to_string", "'to_string' writes a number as text.", probable)
	case from == "char" && to == "string":
		name, _ := standard(p, "string")
		return offer(wrap(p, value, name+"(1, ", ")"), "Make a string of that one character", probable, hint, "")
	case from == "void*" && strings.HasSuffix(to, "*") && isOperand:
		return offer(before(p, value.first, "("+asWritten(p, to)+") "), "Cast it to '"+asWritten(p, to)+"'", usual,
			"Unlike C, C++ does not turn a 'void *' into another pointer by itself.", "It needs a cast.")
	}
	return addresses(p, value, from, to, hint)
}

// addresses mends a pointer that stands for its value, and a value that stands for its address.
func addresses(p *problem, value run, from, to, hint string) suggestions {
	if operandFrom(p, value.first) != value {
		return nil
	}
	switch isType := p.Visible[p.Text(value.first)].Role == syntax.TypeName; {
	case from == to+"*" && p.Text(value.first) == "&":
		return offer(replace(p, value.first, value.first, ""), "Remove the '&'", usual,
			"'&' gives the address of a variable, and what is wanted here is the variable itself.", "")
	case from == to+"*" && (strings.HasSuffix(typeOf(p, value), "*") || code(p, value) == "this") && to != "char":
		return offer(before(p, value.first, "*"), "Follow the pointer with '*'", likely, hint, "")
	case to == from+"*" && isType:
		return offer(before(p, value.first, "new "), "Make the object with 'new'", probable, hint, "")
	case to == from+"*" && isName(p, value.last) && from != "char":
		return offer(before(p, value.first, "&"), "Take its address with '&'", likely, hint, "")
	}
	return nil
}

// withoutNew mends an object that is made as Java makes them.
func withoutNew(p *problem, value run) suggestions {
	const hint = "'new' gives a pointer, and this is an object itself. In C++ an object is made without it."
	variable := value.first - 2
	open := min(p.Find(value.first, "("), value.last+1)
	declares := p.Text(variable+1) == "=" && (isName(p, variable-1) || p.IsOneOf(variable-1, ">", ">>"))
	if !declares {
		return offer(drop(p, value.first, value.first), "Remove 'new'", probable, hint, "")
	}
	arguments := code(p, run{open, value.last})
	if value.last <= open+1 {
		arguments = ""
	}
	edits := propose.Replace(analysis.Span{Start: p.File.Tokens[variable].End, End: p.File.Tokens[value.last].End},
		arguments)
	return offer(edits, "Declare it as '"+p.Text(variable)+arguments+"', without 'new'", usual, hint, "")
}

// content returns what stands between a literal's quotes.
func content(p *problem, token int) string {
	text := p.Text(token)
	return text[min(1, len(text)):max(len(text)-1, min(1, len(text)))]
}

// isOneCharacter reports whether a literal holds exactly one.
func isOneCharacter(p *problem, token int) bool {
	text := content(p, token)
	return len(text) == 1 || len(text) == 2 && text[0] == '\\'
}

func asCharacter(p *problem, token int) analysis.Edits {
	text := strings.NewReplacer(`\"`, `"`, `\'`, `\'`, `'`, `\'`).Replace(content(p, token))
	return replace(p, token, token, "'"+text+"'")
}

func asText(p *problem, token int) analysis.Edits {
	text := strings.NewReplacer(`\'`, `'`, `\"`, `\"`, `"`, `\"`).Replace(content(p, token))
	return replace(p, token, token, `"`+text+`"`)
}

func singleQuotes(edits analysis.Edits) suggestions {
	return offer(edits, "Put the character in single quotes", certain,
		"Double quotes make a string, and what is wanted here is one character.", "A character goes in single quotes.")
}

func doubleQuotes(p *problem, tokens ...int) suggestions {
	var edits analysis.Edits
	for _, token := range tokens {
		edits = append(edits, asText(p, token)...)
	}
	return offer(edits, "Put the text in double quotes", certain,
		"Single quotes make one character, and what is wanted here is a string.", "A string goes in double quotes.")
}

// convertLiteral mends text in double quotes that stands where something else is wanted.
func convertLiteral(p *problem, token int, to string) suggestions {
	_, numberError := strconv.ParseFloat(content(p, token), 64)
	switch {
	case p.Text(token-1) == "case":
		return caseLabels(p, token)
	case to == "char" && isOneCharacter(p, token):
		return singleQuotes(asCharacter(p, token))
	case isNumber(to) && numberError == nil:
		return offer(replace(p, token, token, content(p, token)), "Remove the quotes around "+content(p, token), usual,
			"Quotes make text, and what is wanted here is a number.", "A number has no quotes.")
	}
	if found := quotedNames(p, run{token, token}); found != nil {
		return found
	}
	name, include := standard(p, "string")
	kind := run{token - 3, token - 3}
	if f, inside := enclosingFunction(p, token); inside && p.Text(token-1) == "return" && f.Name != "main" {
		kind = f.result()
	} else if p.Text(token-1) != "=" || p.Text(token+1) != ";" {
		return nil
	}
	if !kind.single() || !p.IsOneOf(kind.first, "char", "int") || !includes(p, "iostream") && !includes(p, "string") {
		return nil
	}
	hint := fmt.Sprintf("This is text, which the type '%s' cannot hold.", p.Text(kind.first))
	edits := append(include, replace(p, kind.first, kind.last, name)...)
	return offer(edits, "Make the type '"+name+"'", likely, hint, "A '"+name+"' can.")
}

// quotedNames takes the quotes off a variable or a constant.
func quotedNames(p *problem, value run) suggestions {
	for i := value.first; i <= value.last; i++ {
		name := content(p, i)
		_, isVisible := p.Visible[name]
		_, isConstant := standardLibrary.Home(name)
		if p.IsKind(i, syntax.String) && (isVisible || isConstant && name == strings.ToUpper(name)) {
			hint := fmt.Sprintf("In quotes, %s is only text, and not the value that has that name.", p.Text(i))
			return offer(replace(p, i, i, name), "Remove the quotes around '"+name+"'", probable, hint, "")
		}
	}
	return nil
}

// caseLabels puts each one-letter label of a switch in single quotes.
func caseLabels(p *problem, label int) suggestions {
	body := p.Opener(label, "{", "}")
	var edits analysis.Edits
	for i := max(body, 0); body >= 0 && i < closer(p, body); i++ {
		if p.Text(i-1) == "case" && p.IsKind(i, syntax.String) && isOneCharacter(p, i) {
			edits = append(edits, asCharacter(p, i)...)
		}
	}
	if edits == nil || typeOf(p, run{p.Opener(body-1, "(", ")"), body - 1}) == "string" {
		return refuse("A 'switch' cannot compare strings.", "Use 'if' and 'else if', with '=='.")
	}
	return singleQuotes(edits)
}

// switches says that a switch takes no string, and gives its own braces to a case that declares a variable.
func switches(p *problem) suggestions {
	switch {
	case p.Says("switch quantity", "statement requires expression of integer"):
		open := p.Find(statementAround(p, p.Token).first, "(")
		if p.Text(open) == "(" && isTextType(typeOf(p, run{open, closer(p, open)})) {
			return refuse("A 'switch' cannot compare strings.", "Use 'if' and 'else if', with '=='.")
		}
	case p.Says("jump to case label", "cannot jump from switch"):
		return bracedCases(p)
	}
	return nil
}

func bracedCases(p *problem) suggestions {
	body := p.Opener(p.Token, "{", "}")
	var starts []int
	for i := body + 1; body >= 0 && i < closer(p, body); i++ {
		if p.IsOneOf(i, "case", "default") && p.Opener(i, "{", "}") == body {
			starts = append(starts, i)
		}
	}
	var edits analysis.Edits
	for i := 1; i < len(starts); i++ {
		section := run{p.Find(starts[i-1], ":"), starts[i] - 1}
		declares := slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool {
			return section.holds(tokenOf(p, s)) && p.Opener(tokenOf(p, s), "{", "}") == body &&
				p.Opener(tokenOf(p, s), "(", ")") < 0
		})
		if declares {
			indent := p.File.Lines.Indent(lineNumber(p, starts[i-1]))
			edits = slices.Concat(edits, after(p, section.first, " {"), addLineBelow(p, section.last, indent, "}"))
		}
	}
	return offer(edits, "Put braces around each case that declares a variable", certain,
		"This 'case' jumps past a variable that an earlier one declares.",
		"Braces keep the variable inside its own case.")
}
