package llmao

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/view"
	"darn/models"
)

const (
	maxDrew = 3
	// confident is the least chance that the backbone must give a token for it to be called expected.
	confident = 0.5
)

// reasons traces the attention and the surprise of a window's pieces back to the tokens of each line.
func reasons(m *models.Model, code []syntax.Line, steps []models.Step, attention []float32) []Verdict {
	text := view.Lines(code)
	pieces := m.Encode(text)
	verdicts := make([]Verdict, len(code))
	at, next := 0, 0
	for i, line := range code {
		end := at + len(view.Line(line))
		drew, widest := map[string]float32{}, float32(0)
		for j, token := range line.Tokens {
			offset := strings.Index(text[at:end], token.Text)
			if offset < 0 { // the view cut it short
				break
			}
			span := analysis.Span{Start: at + offset, End: at + offset + len(token.Text)}
			for at = span.End; next < len(pieces) && pieces[next].Start < span.End; next++ {
				if pieces[next].End <= span.Start {
					continue
				}
				if token.Kind != syntax.String && !strings.Contains("()[]{};,:", token.Text) {
					drew[token.Text] += attention[next]
				}
				// How a line begins is seldom foreseeable, and a string's words are not logic.
				step := steps[next]
				if gap := step.Best.LogProb - step.LogProb; gap > widest && j > 0 && token.Kind != syntax.String && math.Exp(float64(step.Best.LogProb)) >= confident {
					expected := strings.TrimSpace(text[span.Start:max(span.Start, pieces[next].Start)] + m.Piece(step.Best.Token))
					if expected != "" && !strings.HasPrefix(token.Text, expected) && !strings.HasPrefix(expected, token.Text+")") && utf8.ValidString(expected) {
						widest, verdicts[i].Expected, verdicts[i].Instead = gap, expected, token.Text
					}
				}
			}
		}
		ranked := slices.SortedFunc(maps.Keys(drew), func(a, b string) int { return cmp.Or(cmp.Compare(drew[b], drew[a]), cmp.Compare(a, b)) })
		verdicts[i].Drew, at = ranked[:min(len(ranked), maxDrew)], end
	}
	return verdicts
}
