package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/languages/c"
)

// foreignWords are other languages' words, each with C++'s.
var foreignWords = map[string]string{
	"elif": "else if", "elseif": "else if", "elsif": "else if", "AND": "&&", "OR": "||", "mod": "%", "True": "true",
	"False": "false", "TRUE": "true", "FALSE": "false", "null": "nullptr", "None": "nullptr", "nil": "nullptr",
	"Null": "NULL", "final": "const",
}

func foreign(p *problem) suggestions { return c.ReplaceForeign(p, foreignWords) }

// foreignTypeNames holds the built-in type for each of Java's.
var foreignTypeNames = map[string]string{
	"boolean": "bool", "Boolean": "bool", "Integer": "int", "integer": "int", "Double": "double", "Character": "char",
	"Long": "long long",
}

// foreignTypes replaces another language's name for a type, and its word for declaring a variable.
func foreignTypes(p *problem) suggestions {
	first, last := p.LineTokens()
	for at := first; at < last; at++ {
		word := p.Text(at)
		hint := fmt.Sprintf("C++ does not have the word '%s'.", word)
		switch own := foreignTypeNames[word]; {
		case p.IsDeclared(word) || p.IsMember(at) || !isUnknown(p) && !p.Is(missingType, templateUse):
		case own != "" && p.Text(at+1) != ".":
			return offer(p.RenameAll(at, own), fmt.Sprintf("Replace '%s' with '%s'", word, own), certain, hint,
				"It has '"+own+"'.")
		case (word == "var" || word == "let") && isName(p, at+1) && p.IsOneOf(at+2, "=", ":"):
			kind := "auto"
			if value := until(p, at+3, ","); p.Text(at+2) == "=" &&
				slices.Contains([]string{"int", "size_t"}, typeOf(p, value)) {
				kind = "int"
			} else if typeOf(p, value) == literalText {
				kind, _ = standard(p, "string")
			}
			return swap(p, run{at, at}, kind, usual, hint, "A declaration starts with its type, or with 'auto'.")
		}
	}
	return nil
}

// foreignConstants holds what C++ has for each of Java's that is reached through a class.
var foreignConstants = map[string][2]string{
	"Integer.MAX_VALUE": {"INT_MAX", "climits"}, "Integer.MIN_VALUE": {"INT_MIN", "climits"},
	"Math.PI": {"M_PI", "cmath"}, "Math.abs": {"abs", "cstdlib"}, "Math.max": {"max"}, "Math.min": {"min"},
	"Integer.parseInt": {"stoi"}, "Double.parseDouble": {"stod"}, "String.valueOf": {"to_string"},
	"Integer.toString": {"to_string"},
}

// foreignCalls writes another language's printing, measuring and library as C++ does them.
func foreignCalls(p *problem) suggestions {
	at := nameToken(p)
	if !isUnknown(p) || at < 0 || p.IsDeclared(p.Name) {
		return nil
	}
	if own, ok := foreignConstants[code(p, run{at, at + 2})]; ok {
		name, edits := own[0], analysis.Edits(nil)
		if own[1] == "" {
			name, edits = standard(p, name)
		} else if !includes(p, own[1]) {
			edits = addHeaders(p, own[1])
		}
		old := code(p, run{at, at + 2})
		return offer(append(edits, replace(p, at, at+2, name)...), fmt.Sprintf("Replace '%s' with '%s'", old, name),
			usual,
			"'"+old+"' belongs to another language.", "C++ has '"+name+"'.")
	}
	call := operandFrom(p, at)
	open := p.Find(at, "(")
	if p.Text(call.last) != ")" || closer(p, open) != call.last {
		return nil
	}
	arguments := argumentsOf(p, open)
	switch callee := code(p, run{at, open - 1}); callee {
	case "len", "length":
		if len(arguments) == 1 && operandFrom(p, open+1) == arguments[0] &&
			libraryMembers[family(typeOf(p, arguments[0]))] != "" {
			return swap(p, call, code(p, arguments[0])+".size()", usual, "C++ has no function called '"+callee+"'.",
				"The method 'size' measures.")
		}
	case "System.out.println", "System.out.print", "Console.WriteLine", "Console.Write", "console.log", "println",
		"print":
		isFormat := strings.Contains(p.Text(open+1), "%") || p.Counts["printf"]+p.Counts["scanf"] > 0
		if callee != "print" || includes(p, "iostream") && !isFormat {
			return printing(p, call, callee, arguments)
		}
	}
	return nil
}

// printing writes another language's call that prints as a statement with 'cout'.
func printing(p *problem, call run, callee string, arguments []run) suggestions {
	text, include := standard(p, "cout")
	for i, argument := range arguments {
		if i > 0 {
			text += ` << " "`
		}
		terms := split(p, argument.first, "+")
		if len(arguments) > 1 || !slices.ContainsFunc(terms, func(r run) bool { return isTextType(typeOf(p, r)) }) {
			terms = []run{argument}
		}
		for _, term := range terms {
			text += " << " + code(p, term)
		}
	}
	if callee != "System.out.print" && callee != "Console.Write" {
		end, _ := standard(p, "endl")
		text += " << " + end
	}
	return offer(append(include, replace(p, call.first, call.last, text)...), "Print with 'cout'", usual,
		"'"+callee+"' belongs to another language.", "C++ prints with 'cout'.")
}

// rangeLoops mends the heading of a loop over a container: its word, the type of its variable and its ':'.
func rangeLoops(p *problem) suggestions {
	first, last := p.LineTokens()
	at := p.Find(first, "for", "foreach")
	open := at + 1
	if p.Text(open) == "each" {
		open++
	}
	if at > last || p.Text(open) != "(" {
		return nil
	}
	mark := until(p, open+1, "in", "of", ":").last + 1
	if !p.IsOneOf(mark, "in", "of", ":") || !isName(p, mark-1) || p.Find(open, ";", "=", "?") < closer(p, open) {
		return nil
	}
	var edits analysis.Edits
	if open > at+1 || p.Text(at) != "for" {
		edits = replace(p, at, open-1, "for")
	}
	if mark == open+2 {
		edits = append(edits, before(p, open+1, "auto ")...)
	} else if p.IsOneOf(open+1, "var", "let") {
		edits = append(edits, replace(p, open+1, open+1, "auto")...)
	}
	if p.Text(mark) != ":" {
		edits = append(edits, replace(p, mark, mark, ":")...)
	}
	if edits == nil {
		return nil
	}
	return offer(edits, "Write the loop as 'for (type name : container)'", certain,
		"This is not how C++ writes a loop over a container.", "Its variable has a type, and a ':' comes after it.")
}

// foreignArrays mends an array that is declared or made as Java's are.
func foreignArrays(p *problem) suggestions {
	at := statementAround(p, p.Token).first
	name := at + 3
	switch {
	case !p.IsOneOf(at, builtInTypes...) && p.Text(at) != "string":
		return nil
	case p.Text(at+1)+p.Text(at+2) == "[]" && isName(p, name):
	case p.Text(at+2)+p.Text(at+3) == "[]" && p.Text(at+5) == "new":
		hint := "'new' gives a pointer, which an array cannot take as its value."
		return swap(p, run{at + 1, at + 3}, "*"+p.Text(at+1), usual, hint, "Declare a pointer.")
	default:
		return nil
	}
	whole := run{at + 1, at + 3}
	size := ""
	if p.Text(at+5) == "new" && p.Text(at+7) == "[" {
		whole.last = closer(p, at+7)
		size = code(p, run{at + 8, whole.last - 1})
	}
	isFixed := p.IsKind(at+8, syntax.Number) && whole.last == at+9
	if size != "" && !isFixed {
		vector, include := standard(p, "vector")
		text := fmt.Sprintf("%s<%s> %s(%s)", vector, p.Text(at), p.Text(name), size)
		return offer(append(include, replace(p, at, whole.last, text)...), "Write '"+text+"'", probable,
			"This is how Java makes an array.", "In C++, a 'vector' can have a size that is worked out.")
	}
	text := p.Text(at) + " " + p.Text(name) + "[" + size + "]"
	if size != "" {
		text += " = {}"
	}
	return swap(p, run{at, whole.last}, text, usual, "This is how Java declares an array.",
		"In C++, the brackets come after its name.")
}

// reservedNames renames a variable that has the name of one of C++'s own words, or of something in 'std'.
func reservedNames(p *problem) suggestions {
	reserved := strings.Fields("new delete class template this private public friend operator default try catch " +
		"union register")
	at := p.Token
	hint := fmt.Sprintf("'%s' is a word of C++ itself, so nothing else can have it as its name.", p.Text(at))
	switch {
	case p.Is(ambiguousName) && p.Text(at) == p.Name && p.IsDeclared(p.Name) && usesNamespace(p, at, p.Name):
		hint = fmt.Sprintf("The library has a '%s' too, "+
			"and 'using namespace std' brings that in beside this program's own.", p.Name)
	case p.IsOneOf(at-1, reserved...) && p.IsOneOf(at-2, builtInTypes...):
		at--
		hint = fmt.Sprintf("'%s' is a word of C++ itself, so nothing else can have it as its name.", p.Text(at))
	case !p.IsOneOf(at, reserved...) || !p.IsOneOf(at-1, builtInTypes...) && p.Text(at-1) != "string":
		return nil
	}
	old, fresh := p.Text(at), "my_"+p.Text(at)
	isCalled := p.Text(at+1) == "("
	var edits analysis.Edits
	for i := range p.File.Tokens {
		isKeyword := p.IsKind(i, syntax.Keyword) &&
			(isName(p, i+1) || p.IsOneOf(i+1, builtInTypes...) || p.IsOneOf(i+1, ":", "{"))
		isLibrarys := !p.IsKind(i, syntax.Keyword) &&
			(p.IsOneOf(i-1, ".", "->", "::") || p.Text(i+1) == "(" && !isCalled)
		if line, _ := p.LineOf(i); p.Text(i) == old && !isKeyword && !isLibrarys && line.Tokens[0].Text != "#" {
			edits = append(edits, replace(p, i, i, fresh)...)
		}
	}
	if p.Counts[fresh] > 0 || p.Is(explain.UnknownName) || old == "operator" && !p.IsOneOf(at+1, ";", ",", ")") {
		return nil
	}
	return offer(edits, fmt.Sprintf("Rename '%s' to '%s'", old, fresh), probable, hint, "It needs another name.")
}

// strayStatements explains a statement that stands outside every function, when no brace is missing.
func strayStatements(p *problem) suggestions {
	if !p.Is(outside) || p.Counts["{"] != p.Counts["}"] || !p.Says("unknown type name", "no member named") {
		return nil
	}
	return refuse("This statement stands outside any function, where only declarations can.",
		"Move it into 'main' or another function.")
}
