package c

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// emptyCharacters puts a space between single quotes that hold nothing.
func emptyCharacters(p *propose.Problem) suggestions {
	isEmpty := strings.HasPrefix(p.File.Text[p.File.Tokens[p.Token].Start:], "''")
	if !p.Says("empty character constant") || !isEmpty || !p.IsOneOf(p.Token-1, "==", "!=", "=") {
		return nil
	}
	return offer(propose.Insert(p.File.Tokens[p.Token].Start+1, " "), "Put a space between the single quotes", evens,
		"Single quotes must hold exactly one character.", `A space is ' ', and the end of a string is '\0'.`)
}

// bareEscapes gives its quotes to a \n or a \0 that has none, and turns its slash if that leans the wrong way.
func bareEscapes(p *propose.Problem) suggestions {
	slash := p.Token
	if p.Is(explain.UnknownName) { // a '/' after a string reads as a division
		slash--
	}
	if !p.IsOneOf(slash, `\`, "/") || !p.IsOneOf(slash+1, "0", "n", "t") {
		return nil
	}
	span := p.SpanOf(slash, slash+1)
	escape := `\` + p.Text(slash+1)
	if span.End-span.Start != len(escape) {
		return nil
	}
	hint := escape + " stands for a character only inside quotes."
	if p.Text(slash) == "/" {
		hint = fmt.Sprintf("'%s' is not how %s writes a special character.", p.TextOf(slash, slash+1), p.Language.Title)
	}
	switch {
	case p.IsOneOf(slash-1, "==", "!=", "="):
		title := "Write '" + escape + "'"
		return offer(propose.Replace(span, "'"+escape+"'"), title, usual, hint, title+".")
	case escape == `\0`:
		return nil
	case p.IsKind(slash-1, syntax.String) && p.IsOneOf(slash+2, ",", ")"):
		span.Start = p.File.Tokens[slash-1].End - len(`"`)
		advice := "Write " + escape + " before the closing quote."
		return offer(propose.Replace(span, escape+`"`), "Move "+escape+" into the string", probable, hint, advice)
	case p.Text(slash-2) == "printf" && p.Text(slash+2) == ")":
		title := `Write "` + escape + `"`
		return offer(propose.Replace(span, `"`+escape+`"`), title, usual, hint, title+".")
	}
	return nil
}

// letterForZero mends an 'o' that was typed for a 0.
func letterForZero(p *propose.Problem) suggestions {
	at := p.Token
	if !p.Is(explain.UnknownName) || !p.IsOneOf(at, "o", "O") || p.IsDeclared(p.Name) {
		return nil
	}
	isOperand := p.IsOneOf(at-1, "=", "==", "!=", "<", ">", "<=", ">=", "[", "return")
	if !isOperand || !p.IsOneOf(at+1, ";", ",", ")", "]", "&&", "||") {
		return nil
	}
	other := at - 2
	if p.Text(other) == "]" {
		other = p.Opener(other, "[", "]") - 1
	}
	if strings.HasPrefix(p.Visible[p.Text(other)].Type, "char") && p.Text(at-1) != "[" { // the letter may be meant
		return nil
	}
	var edits analysis.Edits
	for i, t := range p.File.Tokens {
		if t.Text != p.Name {
			continue
		}
		if p.IsOneOf(i+1, "=", "++", "--", "+=") || p.Text(i-1) == "&" {
			return nil
		}
		edits = append(edits, propose.Replace(t.Span, "0")...)
	}
	hint := fmt.Sprintf("'%s' is a letter, and no variable has that name.", p.Name)
	return offer(edits, fmt.Sprintf("Replace '%s' with '0'", p.Name), probable, hint, "It looks like a slip for 0.")
}
