package propose

import (
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"darn/analysis"
	"darn/analysis/syntax"
)

// How often a kind of fix is the one that a teacher would make.
const (
	Certain  = 0.96
	Usual    = 0.88
	Probable = 0.8
	Likely   = 0.6
	Evens    = 0.45
)

// Offer makes one suggestion, of edits in any order. Its cause is the hint, followed by the advice.
func Offer(edits analysis.Edits, title string, confidence float64, hint, advice string) []Suggestion {
	cause := strings.TrimSpace(hint + " " + advice)
	return []Suggestion{Suggest(InOrder(edits), title, "").WithConfidence(confidence).Because(cause, hint)}
}

// Refuse says that no edit is safe. The cause is the hint, followed by the advice.
func Refuse(hint, advice string) []Suggestion {
	return []Suggestion{NoFix(strings.TrimSpace(hint+" "+advice), hint)}
}

// InOrder returns edits in the file's order.
func InOrder(edits analysis.Edits) analysis.Edits {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	return edits
}

// Says reports whether the error's message, as it is restated, has one of some phrases.
func (p *Problem) Says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(p.Restated, phrase) })
}

// SpanOf runs from one token to another, and holds both.
func (p *Problem) SpanOf(first, last int) analysis.Span {
	return analysis.Span{Start: p.File.Tokens[first].Start, End: p.File.Tokens[last].End}
}

// TextOf returns the text from one token to another, as it was written.
func (p *Problem) TextOf(first, last int) string {
	span := p.SpanOf(first, last)
	return p.File.Text[span.Start:span.End]
}

// LineTokens returns the first and last tokens of the error's line.
func (p *Problem) LineTokens() (first, last int) {
	line := p.File.Code[p.Line]
	first = p.File.TokenFrom(line.Tokens[0].Start)
	return first, first + len(line.Tokens) - 1
}

// IsKind reports whether there is a token at an index, and it is of one of the kinds.
func (p *Problem) IsKind(token int, kinds ...syntax.Kind) bool {
	return p.Text(token) != "" && slices.Contains(kinds, p.File.Tokens[token].Kind)
}

// IsOneOf reports whether a token has one of some texts.
func (p *Problem) IsOneOf(token int, texts ...string) bool {
	return slices.Contains(texts, p.Text(token))
}

// Find returns the first token from an index on that has one of some texts, or the number of tokens.
func (p *Problem) Find(from int, texts ...string) int {
	for from < len(p.File.Tokens) && !p.IsOneOf(from, texts...) {
		from++
	}
	return from
}

// IsDeclared reports whether the file declares a name anywhere.
func (p *Problem) IsDeclared(name string) bool {
	return slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool { return s.Name == name })
}

// OneSlipFrom returns the names that differ from a word only in case or else, if it is long enough, by one letter.
func OneSlipFrom(word string, names []string) []string {
	const shortest = 4
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	within := func(slips int) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return edlib.OSADamerauLevenshteinDistance(strings.ToLower(word), strings.ToLower(name)) > slips
		})
	}
	if same := within(0); len(same) > 0 && len(word) > 1 || len(word) < shortest {
		return slices.DeleteFunc(same, func(string) bool { return len(word) == 1 })
	}
	return within(1)
}
