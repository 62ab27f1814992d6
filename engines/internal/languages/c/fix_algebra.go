package c

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// calledVariables mends a line on which parentheses follow variables: an array is indexed, and a number multiplies.
func calledVariables(p *propose.Problem) suggestions {
	if !p.Is("not-a-function") {
		return nil
	}
	first, last := p.LineTokens()
	var indexes, products analysis.Edits
	for i := first; i < last; i++ {
		symbol, known := p.Visible[p.Text(i)]
		if !known || symbol.Role != syntax.Variable || p.Text(i+1) != "(" {
			continue
		}
		end := p.Closer(i+1, ")")
		switch {
		case end > last || end == i+2 || p.Find(i, ",") < end:
			return nil
		case strings.HasSuffix(symbol.Type, "*"):
			indexes = append(indexes, rebracket(p, i+1, end, "[", "]")...)
		case p.Find(i, "+", "-") < end:
			products = append(products, propose.Insert(p.File.Tokens[i].End, "*")...)
		}
	}
	switch {
	case indexes != nil:
		return offer(indexes, "Index with '[' and ']'", usual, "This is an array, and parentheses call a function.",
			"An index goes in square brackets.")
	case len(products) > 1:
		return offer(products, "Insert '*' in each product", probable,
			"Parentheses after a name call a function, and do not multiply.", "Write '*' before them.")
	}
	return nil
}

// groupings puts parentheses in place of the square or curly brackets that group a part of a formula.
func groupings(p *propose.Problem) suggestions {
	if !p.Is("missing-value") || !p.IsOneOf(p.Token, "[", "{") {
		return nil
	}
	_, last := p.LineTokens()
	var edits analysis.Edits
	for i := p.Token; i < last; i++ {
		closing, opens := map[string]string{"[": "]", "{": "}"}[p.Text(i)]
		if !opens || !p.IsOneOf(i-1, "=", "+", "-", "*", "/", "(", "[", "{") {
			continue
		}
		end := p.Closer(i, closing)
		if end > last || p.Find(i, ",", ";") < end || p.Find(i+2, "+", "-", "*", "/") > end {
			return nil
		}
		edits = append(edits, rebracket(p, i, end, "(", ")")...)
	}
	if edits == nil {
		return nil
	}
	hint := fmt.Sprintf("'%s' does not group a part of a formula in %s.", p.Text(p.Token), p.Language.Title)
	return offer(edits, "Group with parentheses", usual, hint, "Only parentheses do.")
}

// rebracket replaces a pair of brackets.
func rebracket(p *propose.Problem, open, end int, opening, closing string) analysis.Edits {
	tokens := p.File.Tokens
	return slices.Concat(propose.Replace(tokens[open].Span, opening), propose.Replace(tokens[end].Span, closing))
}

// mathModules takes another language's 'Math.' off the functions that C has too.
func mathModules(p *propose.Problem) suggestions {
	if !p.Is(explain.UnknownName) || !p.IsOneOf(p.Token, "Math", "math") {
		return nil
	}
	var edits analysis.Edits
	for i := p.Token; i < len(p.File.Tokens); i++ {
		if p.Text(i) != p.Name {
			continue
		}
		if header, _ := standardLibrary.Home(p.Text(i + 2)); p.Text(i+1) != "." || header != "math" {
			return nil
		}
		edits = append(edits, propose.Replace(p.SpanOf(i, i+1), "")...)
	}
	hint := fmt.Sprintf("%s has nothing called '%s'.", p.Language.Title, p.Name)
	advice := fmt.Sprintf("The function is plain '%s', from %s.", p.Text(p.Token+2), Header(p, "math"))
	return offer(including(p, "math", edits), "Remove '"+p.Name+".'", usual, hint, advice)
}
