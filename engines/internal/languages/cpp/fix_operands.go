package cpp

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

var comparisons = []string{"==", "!=", "<", ">", "<=", ">="}

// comparedLiterals gives the other kind of quotes to each literal on the error's line that is compared with a
// character or a string.
func comparedLiterals(p *problem) suggestions {
	if !p.Is(operandTypes, "pointer-mix-up") {
		return nil
	}
	first, last := p.LineTokens()
	var characters analysis.Edits
	var texts []int
	for at := first; at <= last; at++ {
		operator, other := at-1, operandTo(p, at-2)
		if !p.IsOneOf(operator, comparisons...) && p.Text(operator) != "-" {
			operator, other = at+1, operandFrom(p, at+2)
		}
		if other.empty() || !p.IsOneOf(operator, comparisons...) && p.Text(operator) != "-" {
			continue
		}
		kind := typeOf(p, other)
		if p.Text(other.first-1) == "*" {
			kind = itemOf(kind)
		}
		isChar := kind == "char" || kind == "" && p.Is("pointer-mix-up") || kind == "" && p.Says("'char'")
		isString := kind == "string" || isCString(kind) && !isOneCharacter(p, at) || kind == "" && p.Says("string'")
		switch {
		case p.IsKind(at, syntax.String) && isChar && isOneCharacter(p, at):
			characters = append(characters, asCharacter(p, at)...)
		case p.IsKind(at, syntax.String) && kind == "char" && operator == p.Token:
			return refuse("One character is compared with a whole string.",
				"To hold a word, a variable must be a 'string'.")
		case p.IsKind(at, syntax.Char) && isString && !isCString(kind):
			texts = append(texts, at)
		case p.IsKind(at, syntax.Number) && kind == "string" && p.IsOneOf(operator, "==", "!=") && operator == p.Token:
			return offer(wrap(p, run{at, at}, `"`, `"`), "Put "+p.Text(at)+" in double quotes", probable,
				"A string is compared with a number.", "A string can equal only other text.")
		}
	}
	switch {
	case characters != nil:
		return singleQuotes(characters)
	case texts != nil:
		return doubleQuotes(p, texts...)
	}
	return nil
}

// joins turns the numbers that are added to a string into text, and makes a string of the first of two literals.
func joins(p *problem) suggestions {
	if !p.Is(operandTypes) || p.Text(p.Token) != "+" ||
		streamBefore(p) >= 0 && p.Opener(p.Token, "(", ")") < streamBefore(p) {
		return nil
	}
	terms := split(p, valueAt(p).first, "+")
	if len(terms) == 0 {
		return nil
	}
	terms = slices.DeleteFunc(terms, func(r run) bool { return r.first > valueAt(p).last })
	terms[len(terms)-1].last = min(terms[len(terms)-1].last, valueAt(p).last)
	name, edits := standard(p, "to_string")
	left, right := operandTypesOf(p)
	var numbers []run
	for _, term := range terms {
		kind := typeOf(p, term)
		if kind == "" && term.first == p.Token+1 {
			kind = bare(right)
		} else if kind == "" && term.last == p.Token-1 {
			kind = bare(left)
		}
		if isNumber(kind) {
			numbers = append(numbers, term)
		}
	}
	target := valueAt(p).first - 2
	wantsNumber := p.Text(target+1) == "=" && isNumber(typeOf(p, operandTo(p, target)))
	switch {
	case !isTextType(bare(left)) && !isTextType(bare(right)):
		return nil
	case wantsNumber:
		return parsed(p, terms)
	case numbers == nil && isCString(bare(left)):
		kind, include := standard(p, "string")
		return offer(append(include, wrap(p, terms[0], kind+"(", ")")...), "Make a 'string' of the first text", usual,
			"'+' joins two texts only if one of them is a 'string', and text in quotes is not.", "")
	case numbers == nil:
		return nil
	}
	for _, number := range numbers {
		if p.Text(number.first) == "(" && closer(p, number.first) == number.last {
			edits = append(edits, before(p, number.first, name)...)
		} else {
			edits = append(edits, wrap(p, number, name+"(", ")")...)
		}
	}
	return offer(edits, "Turn "+quoted(code(p, numbers[0]))+" into text with 'to_string'", certain,
		"'+' cannot join a number to a string.", "'to_string' writes the number as text.")
}

// parsed reads the number in the string that is part of a sum.
func parsed(p *problem, terms []run) suggestions {
	name, edits := standard(p, "stoi")
	i := slices.IndexFunc(terms, func(r run) bool { return typeOf(p, r) == "string" })
	if i < 0 {
		return nil
	}
	return offer(append(edits, wrap(p, terms[i], name+"(", ")")...), "Convert it with 'stoi'", likely,
		"A string cannot be added to a number, even if it holds digits.", "'stoi' reads the number in a string.")
}

var operandPair = regexp.MustCompile(operands + `'([^']+)' and '([^']+)'`)

// operandTypesOf returns the two types that the error names, or "" for both.
func operandTypesOf(p *problem) (left, right string) {
	if match := operandPair.FindStringSubmatch(p.Restated); match != nil {
		return match[1], match[2]
	}
	return "", ""
}

// missingOperators explains the use of an operator that the program's own type lacks, by the program or by the library
// for it. It marks the operator as 'const' if that is all that is wrong.
func missingOperators(p *problem) suggestions {
	left, right := operandTypesOf(p)
	kind := family(left)
	if _, isOwn := classNamed(p, kind); !isOwn || family(right) != kind {
		return nil
	}
	operator, user := neededOperator(p)
	if found := promise(p, kind, "operator"+operator); found != nil {
		return found
	}
	if slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool { return s.Name == "operator"+operator }) {
		return nil
	}
	advice := fmt.Sprintf("Define 'operator%s' for '%s'.", operator, kind)
	switch {
	case user == "":
		return refuse(fmt.Sprintf("C++ has not been told what '%s' means for two values of type '%s'.", operator, kind),
			advice)
	case operator == "==":
		return refuse(fmt.Sprintf("%s must tell when two values of type '%s' are equal, and has no '==' for them.",
			user, kind), advice)
	case strings.Contains(user, "sort") || strings.Contains(user, "_element"):
		advice = fmt.Sprintf("Define 'operator%s' for '%s', or pass a function that compares two.", operator, kind)
	}
	return refuse(fmt.Sprintf("%s must put values of type '%s' in order, and has no '%s' for them.", user, kind,
		operator), advice)
}

// neededOperator returns the operator that the error is about, and what uses it if the program does not itself.
func neededOperator(p *problem) (operator, user string) {
	operator = strings.Fields(p.Restated)[len(strings.Fields("invalid operands to binary"))]
	isOperator := p.IsKind(p.Token, syntax.Punctuation) &&
		!p.IsOneOf(p.Token, "(", ")", "[", "]", ".", "{", "}", ";", "::", "=")
	if isOperator && (operator == "expression" || operator == p.Text(p.Token)) {
		return p.Text(p.Token), ""
	}
	user = "The library"
	first, last := p.LineTokens()
	for at := last; at >= first; at-- {
		header, _ := ownHeaders.Home(p.Text(at))
		kind := family(p.Visible[p.Text(at)].Written)
		if header == "algorithm" && !p.IsMember(at) {
			user = "'" + p.Text(at) + "'"
		} else if slices.Contains([]string{"map", "set", "multimap", "multiset", "priority_queue"}, kind) {
			user = "A '" + kind + "'"
		}
	}
	if operator == "expression" {
		operator = "<"
		if slices.Contains([]string{"'find'", "'count'", "'unique'", "'equal'", "'replace'"}, user) {
			operator = "=="
		}
	}
	return operator, user
}

// products writes every '*' that a line leaves out between numbers and parentheses.
func products(p *problem) suggestions {
	if !p.Is(notAFunction) {
		return nil
	}
	first, last := p.LineTokens()
	var edits analysis.Edits
	for at := first + 1; at <= last; at++ {
		group := p.Opener(at-1, "(", ")")
		followsGroup := p.Text(at-1) == ")" && !endsClause(p, at-1) && !isName(p, group-1) &&
			!p.IsOneOf(group+1, builtInTypes...)
		if p.Text(at) == "(" && (followsGroup || p.IsKind(at-1, syntax.Number)) {
			inserted, _ := p.ReplaceTokens(at, 0, "*")
			edits = append(edits, inserted...)
		}
	}
	if len(edits) < 2 {
		return nil
	}
	return offer(edits, "Insert '*' in each product", usual, "Parentheses side by side do not multiply.",
		"Write '*' before them.")
}
