package c

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// foreignWords are other languages' words, each with C's.
var foreignWords = map[string]string{
	"elif": "else if", "elseif": "else if", "elsif": "else if", "and": "&&", "or": "||", "AND": "&&", "OR": "||",
	"not": "!", "mod": "%", "True": "true", "False": "false", "TRUE": "true", "FALSE": "false", "boolean": "bool",
	"Boolean": "bool", "null": "NULL", "None": "NULL", "nullptr": "NULL", "final": "const",
}

func foreign(p *propose.Problem) suggestions { return ReplaceForeign(p, foreignWords) }

// ReplaceForeign replaces the words of other languages on the error's line.
func ReplaceForeign(p *propose.Problem, ownWords map[string]string) suggestions {
	first, last := p.LineTokens()
	var edits analysis.Edits
	var words []string
	needsHeader := false
	for i := first; i <= last; i++ {
		own, ok := ownWords[p.Text(i)]
		if !ok || p.Text(first) == "#" || !standsAs(p, i, own) {
			continue
		}
		isCause := i <= p.Token+1 && i >= p.Token-2 || own == "else if"
		if edits == nil && !isCause {
			continue
		}
		if own == "!" {
			edits = append(edits, negation(p, i)...)
		} else {
			edits = append(edits, propose.Replace(p.File.Tokens[i].Span, own)...)
		}
		words = append(words, p.Text(i))
		header, _ := p.Language.Library.Home(own)
		needsHeader = needsHeader || header == "stdbool"
	}
	if edits == nil {
		return nil
	}
	if needsHeader {
		edits = including(p, "stdbool", edits)
	}
	own := ownWords[words[0]]
	hint := fmt.Sprintf("%s does not have the word '%s'.", p.Language.Title, words[0])
	return offer(edits, fmt.Sprintf("Replace '%s' with '%s'", words[0], own), usual, hint, "It has '"+own+"'.")
}

// standsAs reports whether a token stands where one of C's words could, and is not the program's own name.
func standsAs(p *propose.Problem, token int, own string) bool {
	startsOperand := p.IsKind(token+1, syntax.Name, syntax.Number, syntax.Char) || p.IsOneOf(token+1, "(", "!", "*")
	defined := strings.Contains(p.File.Text, "define "+p.Text(token)+" ") || strings.Contains(p.File.Text, "iso646")
	switch {
	case defined || p.IsMember(token):
		return false
	case own == "&&" || own == "||" || own == "%":
		return token > 0 && syntax.EndsOperand(p.File.Tokens, token-1) && startsOperand && !p.IsOneOf(token-1, "int")
	case own == "else if":
		return p.Text(token+1) == "(" && p.IsOneOf(token-1, "}", ";")
	case own == "!":
		return startsOperand && p.Text(token+1) != "*" && !p.IsDeclared("not")
	case own == "const":
		return p.IsKind(token+1, syntax.Keyword)
	}
	return !p.IsDeclared(p.Text(token)) && !p.IsOneOf(token+1, "=", "++")
}

// negation turns a 'not' into '!'. That binds tighter, so a comparison needs parentheses.
func negation(p *propose.Problem, not int) analysis.Edits {
	word := analysis.Span{Start: p.File.Tokens[not].Start, End: p.File.Tokens[not+1].Start}
	compares := false
	end := not + 1
	for ; end < len(p.File.Tokens) && !p.IsOneOf(end, ")", ";", ",", "&&", "||", "and", "or"); end++ {
		if p.Text(end) == "(" {
			end = p.Closer(end, ")")
		}
		compares = compares || p.IsOneOf(end, "==", "!=", "<", ">", "<=", ">=", "%", "+", "-")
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
	if p.Text(at) != p.Name || !p.IsKind(at+1, syntax.Name) {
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
	switch isLiteral := p.Text(at+2) == "=" && p.IsKind(at+3, syntax.String); {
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
	edits := propose.Replace(p.SpanOf(at, at+1), "char "+declarator)
	return offer(edits, "Declare it as 'char "+declarator+"'", probable, hint, advice)
}

// endOf returns where a token ends, or the text does.
func endOf(p *propose.Problem, token int) int {
	return p.File.Tokens[min(token, len(p.File.Tokens)-1)].End
}

// foreignForms mends "int[] a", "new int[n]" and "using namespace std;", and explains a reference parameter.
func foreignForms(p *propose.Problem) suggestions {
	first, last := p.LineTokens()
	isType := func(i int) bool { return p.IsOneOf(i, "int", "char", "float", "double", "long") }
	created := p.Find(first, "new")
	isCreation := created < last && isType(created+1) && p.Text(created+2) == "["
	size := ""
	if end := p.Closer(created+2, "]"); isCreation && end < last && end > created+3 && p.Text(end+1) == ";" {
		size = p.TextOf(created+3, end-1)
	}
	switch {
	case p.Text(first) == "using" && p.Text(first+1) == "namespace":
		return offer(p.RemoveStatement(p.SpanOf(first, last)), "Remove 'using namespace'", probable,
			"'using namespace' is C++, and C has no namespaces.", "")
	case isType(first) && p.Text(first+1)+p.Text(first+2) == "[]" && p.IsKind(first+3, syntax.Name):
		const hint = "In C, the brackets of an array come after its name."
		code, end := p.Text(first)+" "+p.Text(first+3)+"["+size+"]", first+3
		if size != "" {
			end = p.Closer(created+2, "]")
		}
		return offer(propose.Replace(p.SpanOf(first, end), code), "Write '"+code+"'", usual, hint, "")
	case size != "":
		if strings.ContainsAny(size, "+-") {
			size = "(" + size + ")"
		}
		code := fmt.Sprintf("malloc(%s * sizeof(%s))", size, p.Text(created+1))
		edits := including(p, "stdlib", propose.Replace(p.SpanOf(created, p.Closer(created+2, "]")), code))
		return offer(edits, "Allocate with 'malloc'", probable, "C does not have 'new'.", "'malloc' allocates memory.")
	case p.Text(p.Token) == "&" && isType(p.Token-1) && p.Opener(p.Token, "{", "}") < 0:
		return refuse("A parameter with '&' is a reference, which C++ has and C does not.",
			"Take a pointer, write '*' at each use of it, and pass an address with '&'.")
	}
	return nil
}
