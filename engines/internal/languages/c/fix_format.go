package c

import (
	"regexp"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

var (
	// bareFormat matches a format that has no quotes, up to the comma after it.
	bareFormat = regexp.MustCompile(`^[^"]*\b(?:printf|scanf)\s*\(\s*(%[^",]*[^",\s])\s*,[^"]*$`)
	// quotation matches a string that has some words in double quotes of their own.
	quotation = regexp.MustCompile(`\(\s*"(?:[^"\\]|\\.)*"([A-Za-z][\w ]*[.!?]?)"(?:[^"\\]|\\.)*"\s*[,)]`)
)

// formatQuotes puts quotes around a format that has none, and escapes those that stand inside a string.
func formatQuotes(p *propose.Problem) suggestions {
	line := p.File.Code[p.Line].Span()
	around := func(pattern *regexp.Regexp) (group analysis.Span, holdsError bool) {
		at := pattern.FindStringSubmatchIndex(p.File.Text[line.Start:line.End])
		if at == nil {
			return group, false
		}
		group = analysis.Span{Start: line.Start + at[2], End: line.Start + at[3]}
		return group, group.Touches(p.File.Tokens[p.Token].Span)
	}
	if format, ok := around(bareFormat); ok {
		edits := slices.Concat(propose.Insert(format.Start, `"`), propose.Insert(format.End, `"`))
		return offer(edits, "Put the format in quotes", usual, "A format is a string.", "Put it in double quotes.")
	}
	if words, ok := around(quotation); ok && !p.IsDeclared(p.Text(p.Token)) {
		edits := slices.Concat(propose.Insert(words.Start-1, `\`), propose.Insert(words.End, `\`))
		return offer(edits, `Write \" for the quotes inside the string`, probable,
			"A double quote ends the string that it stands in.", `To print one, write \".`)
	}
	return nil
}

// addressCommas separates the addresses that scanf is given, when several lack their commas.
func addressCommas(p *propose.Problem) suggestions {
	open := p.Opener(p.Token, "(", ")")
	if !p.Is("operand-types") || !p.IsOneOf(open-1, "scanf", "fscanf", "sscanf") {
		return nil
	}
	var edits analysis.Edits
	for i := open + 1; i < p.Closer(open, ")"); i++ {
		if p.Text(i) == "&" && syntax.EndsOperand(p.File.Tokens, i-1) {
			edits = append(edits, propose.Insert(p.File.Tokens[i-1].End, ",")...)
		}
	}
	if len(edits) < 2 {
		return nil
	}
	return offer(edits, "Put commas between the addresses", usual, "Nothing separates these arguments.",
		"Each needs a ',' before it.")
}
