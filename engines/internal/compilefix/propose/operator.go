package propose

import (
	"fmt"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// operators joins one that a space has split, as in "+ =", and writes the "*" that algebra leaves out, as in "2n".
func operators(s *scene) (ideas []idea) {
	line := s.file.Code[s.line].Tokens
	for i := 1; i < len(line); i++ {
		left, right := line[i-1], line[i]
		joined, between := left.Text+right.Text, analysis.Span{Start: left.End, End: right.Start}
		number := left.Kind == syntax.Number && (right.Kind == syntax.Name || right.Text == "(")
		switch {
		case left.Kind == syntax.Punctuation && right.Kind == syntax.Punctuation && left.End < right.Start && len(s.file.Language.Lex(joined)) == 1:
			ideas = append(ideas, idea{edits: replace(between, ""), title: fmt.Sprintf("Write '%s' with no space in it", joined), variant: "join"})
		case left.End == right.Start && (number || left.Text == ")" && right.Text == "(" && s.err.Phase != compiler.Parsing):
			edits, title := s.change(s.file.TokenFrom(right.Start), 0, "*")
			ideas = append(ideas, idea{edits: edits, title: title, variant: "times"})
		}
	}
	return ideas
}
