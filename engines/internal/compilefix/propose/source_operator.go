package propose

import (
	"fmt"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// operators joins one that a space has split, as in "+ =", and writes the "*" that algebra leaves out, as in "2n".
func operators(p *Problem) (found []Suggestion) {
	line := p.File.Code[p.Line].Tokens
	for i := 1; i < len(line); i++ {
		left, right := line[i-1], line[i]
		joined := left.Text + right.Text
		spacedMarks := left.Kind == syntax.Punctuation && right.Kind == syntax.Punctuation && left.End < right.Start
		coefficient := left.Kind == syntax.Number && (right.Kind == syntax.Name || right.Text == "(")
		factors := left.Text == ")" && right.Text == "(" && p.Error.Phase != compiler.Parsing
		switch {
		case spacedMarks && len(p.File.Language.Lex(joined)) == 1:
			edits := Replace(analysis.Span{Start: left.End, End: right.Start}, "")
			found = append(found, Suggest(edits, fmt.Sprintf("Write '%s' with no space in it", joined), "join"))
		case left.End == right.Start && (coefficient || factors):
			edits, title := p.ReplaceTokens(p.File.TokenFrom(right.Start), 0, "*")
			found = append(found, Suggest(edits, title, "times"))
		}
	}
	return found
}
