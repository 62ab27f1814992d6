package patch

import (
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Fingerprint is equal for edited programs that differ only in comments and in spacing that means nothing.
func Fingerprint(file *syntax.File, edits analysis.Edits) string {
	var out strings.Builder
	depth := 0
	write := func(text string, tokens []syntax.Token, from int) {
		for _, t := range tokens {
			gap := text[from:t.Start]
			newline := strings.LastIndexAny(gap, "\r\n")
			startsStatement := depth <= 0 && (newline >= 0 || out.Len() == 0)
			if file.Language.Offside && startsStatement {
				out.WriteString("\n" + strings.TrimPrefix(gap[newline+1:], analysis.ByteOrderMark))
			}
			if strings.Contains("([{", t.Text) {
				depth++
			} else if strings.Contains(")]}", t.Text) {
				depth--
			}
			out.WriteString(t.Text)
			from = t.End
		}
	}
	first, last := 0, len(file.Tokens)
	if len(edits) > 0 {
		// Only the edited lines are read again, from the token before them to the token after.
		lines := file.Lines
		first = max(file.TokenFrom(lines.Span(lines.At(edits[0].Start)).Start)-1, 0)
		last = min(file.TokenFrom(lines.Whole(lines.At(edits[len(edits)-1].End)).End)+1, last)
	}
	start, end := 0, len(file.Text)
	if first > 0 {
		start = file.Tokens[first-1].End
	}
	if last < len(file.Tokens) {
		end = file.Tokens[last-1].End
	}
	edited := edits.Apply(file.Text)
	window := edited[start : len(edited)-(len(file.Text)-end)]
	write(file.Text, file.Tokens[:first], 0)
	write(window, file.Language.Lex(window), 0)
	write(file.Text, file.Tokens[last:], end)
	return out.String()
}
