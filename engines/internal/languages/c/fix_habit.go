package c

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// foreignWord is another language's word, with C's and the header that this needs.
type foreignWord struct{ own, header string }

var foreignWords = map[string]foreignWord{
	"elif": {"else if", ""}, "elseif": {"else if", ""}, "elsif": {"else if", ""},
	"and": {"&&", ""}, "or": {"||", ""}, "AND": {"&&", ""}, "OR": {"||", ""}, "not": {"!", ""}, "mod": {"%", ""},
	"True": {"true", "stdbool"}, "False": {"false", "stdbool"}, "TRUE": {"true", "stdbool"},
	"FALSE": {"false", "stdbool"}, "boolean": {"bool", "stdbool"}, "Boolean": {"bool", "stdbool"},
	"null": {"NULL", ""}, "None": {"NULL", ""}, "nullptr": {"NULL", ""}, "final": {"const", ""},
}

// foreign replaces the words of other languages on the error's line.
func foreign(p *propose.Problem) suggestions {
	first, last := lineTokens(p)
	var edits analysis.Edits
	var words []string
	header := ""
	for i := first; i <= last; i++ {
		word, ok := foreignWords[p.Text(i)]
		if !ok || p.Text(first) == "#" || !standsAs(p, i, word.own) {
			continue
		}
		isCause := i <= p.Token+1 && i >= p.Token-2 || word.own == "else if"
		if edits == nil && !isCause {
			continue
		}
		if word.own == "!" {
			edits = append(edits, negation(p, i)...)
		} else {
			edits = append(edits, propose.Replace(p.File.Tokens[i].Span, word.own)...)
		}
		words = append(words, p.Text(i))
		header += word.header
	}
	if edits == nil {
		return nil
	}
	if header != "" {
		edits = including(p, "stdbool", edits)
	}
	own := foreignWords[words[0]].own
	hint := fmt.Sprintf("C does not have the word '%s'.", words[0])
	return offer(edits, fmt.Sprintf("Replace '%s' with '%s'", words[0], own), usual, hint, "It has '"+own+"'.")
}

// standsAs reports whether a token stands where one of C's words could, and is not the program's own name.
func standsAs(p *propose.Problem, token int, own string) bool {
	startsOperand := isKind(p, token+1, syntax.Name, syntax.Number, syntax.Char) || isOneOf(p, token+1, "(", "!", "*")
	defined := strings.Contains(p.File.Text, "define "+p.Text(token)+" ") || strings.Contains(p.File.Text, "iso646")
	switch {
	case defined || p.IsMember(token):
		return false
	case own == "&&" || own == "||" || own == "%":
		return token > 0 && syntax.EndsOperand(p.File.Tokens, token-1) && startsOperand && !isOneOf(p, token-1, "int")
	case own == "else if":
		return p.Text(token+1) == "(" && isOneOf(p, token-1, "}", ";")
	case own == "!":
		return startsOperand && p.Text(token+1) != "*" && !isDeclared(p, "not")
	case own == "const":
		return isKind(p, token+1, syntax.Keyword)
	}
	return !isDeclared(p, p.Text(token)) && !isOneOf(p, token+1, "=", "++")
}

// negation turns a 'not' into '!'. That binds tighter, so a comparison needs parentheses.
func negation(p *propose.Problem, not int) analysis.Edits {
	word := analysis.Span{Start: p.File.Tokens[not].Start, End: p.File.Tokens[not+1].Start}
	compares := false
	end := not + 1
	for ; end < len(p.File.Tokens) && !isOneOf(p, end, ")", ";", ",", "&&", "||", "and", "or"); end++ {
		if p.Text(end) == "(" {
			end = p.Closer(end, ")")
		}
		compares = compares || isOneOf(p, end, "==", "!=", "<", ">", "<=", ">=", "%", "+", "-")
	}
	if !compares || end >= len(p.File.Tokens) {
		return propose.Replace(word, "!")
	}
	return append(propose.Replace(word, "!("), propose.Insert(p.File.Tokens[end-1].End, ")")...)
}

// stringTypes declares what was given the type 'string' as an array of characters, or as a pointer to them.
func stringTypes(p *propose.Problem) suggestions {
	at := p.Token
	if !p.Is(explain.UnknownType, explain.UnknownName) || !strings.EqualFold(p.Name, "string") {
		return nil
	}
	if p.Text(at) != p.Name || !isKind(p, at+1, syntax.Name) {
		return nil
	}
	hint := fmt.Sprintf("C has no type called '%s'.", p.Name)
	if p.Counts["get_string"] > 0 {
		return refuse(hint+" It comes from the library of <cs50.h>, which is missing.", adviceOn("cs50.h"))
	}
	name := p.Text(at + 1)
	var assigned, filled bool
	for i := at + 2; i < len(p.File.Tokens); i++ {
		if p.Text(i) == name {
			callee := p.Text(p.Opener(i, "(", ")") - 1)
			assigned = assigned || p.Text(i+1) == "="
			filled = filled || callee == "scanf" || p.Text(i-1) == ">>" ||
				p.Text(i-1) == "(" && strings.Contains(" strcpy strcat fgets gets sprintf ", " "+callee+" ")
		}
	}
	const advice = "Text is kept in an array of 'char'."
	declarator := "*" + name
	switch isLiteral := p.Text(at+2) == "=" && isKind(p, at+3, syntax.String); {
	case p.Opener(at, "(", ")") >= 0:
	case p.Text(at+2) == ",":
		return nil
	case filled && p.Text(at+2) == "[":
		edits := propose.Replace(p.File.Tokens[at].Span, "char")
		edits = append(edits, propose.Insert(endOf(p, p.Closer(at+2, "]")), "[100]")...)
		return offer(edits, "Declare '"+name+"' as rows of 100 characters", probable, hint, advice)
	case filled && (isLiteral || p.Text(at+2) == ";"):
		declarator = name + "[100]"
	case isLiteral && !assigned:
		declarator = name + "[]"
	}
	edits := propose.Replace(spanOf(p, at, at+1), "char "+declarator)
	return offer(edits, "Declare it as 'char "+declarator+"'", probable, hint, advice)
}

// endOf returns where a token ends, or the text does.
func endOf(p *propose.Problem, token int) int {
	return p.File.Tokens[min(token, len(p.File.Tokens)-1)].End
}

// foreignForms mends "int[] a", "new int[n]" and "using namespace std;", and explains a reference parameter.
func foreignForms(p *propose.Problem) suggestions {
	first, last := lineTokens(p)
	isType := func(i int) bool { return isOneOf(p, i, "int", "char", "float", "double", "long") }
	created := find(p, first, "new")
	isCreation := created < last && isType(created+1) && p.Text(created+2) == "["
	size := ""
	if end := p.Closer(created+2, "]"); isCreation && end < last && end > created+3 && p.Text(end+1) == ";" {
		size = textOf(p, created+3, end-1)
	}
	switch {
	case p.Text(first) == "using" && p.Text(first+1) == "namespace":
		return offer(p.RemoveStatement(spanOf(p, first, last)), "Remove 'using namespace'", probable,
			"'using namespace' is C++, and C has no namespaces.", "")
	case isType(first) && p.Text(first+1)+p.Text(first+2) == "[]" && isKind(p, first+3, syntax.Name):
		const hint = "In C, the brackets of an array come after its name."
		code, end := p.Text(first)+" "+p.Text(first+3)+"["+size+"]", first+3
		if size != "" {
			end = p.Closer(created+2, "]")
		}
		return offer(propose.Replace(spanOf(p, first, end), code), "Write '"+code+"'", usual, hint, "")
	case size != "":
		if strings.ContainsAny(size, "+-") {
			size = "(" + size + ")"
		}
		code := fmt.Sprintf("malloc(%s * sizeof(%s))", size, p.Text(created+1))
		edits := including(p, "stdlib", propose.Replace(spanOf(p, created, p.Closer(created+2, "]")), code))
		return offer(edits, "Allocate with 'malloc'", probable, "C does not have 'new'.", "'malloc' allocates memory.")
	case p.Text(p.Token) == "&" && isType(p.Token-1) && p.Opener(p.Token, "{", "}") < 0:
		return refuse("A parameter with '&' is a reference, which C++ has and C does not.",
			"Take a pointer, write '*' at each use of it, and pass an address with '&'.")
	}
	return nil
}
