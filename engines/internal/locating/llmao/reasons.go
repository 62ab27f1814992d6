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
	maxSalient  = 3
	punctuation = "()[]{};,:"
	// confident is the least chance that the backbone must give a token for it to be called expected.
	confident = 0.5
)

// reasons traces the attention and the surprise of a window's pieces back to the tokens of each line.
// A piece is one of the backbone's tokens, and a token is one of the language's.
func reasons(m Model, code []syntax.Line, steps []models.Step, attention []float32) []Verdict {
	text := view.Lines(code)
	t := tracer{model: m, text: text, pieces: m.Encode(text), steps: steps, attention: attention}
	verdicts := make([]Verdict, len(code))
	start := 0
	for i, line := range code {
		end := start + len(view.Line(line))
		verdicts[i] = t.trace(line, start, end)
		start = end
	}
	return verdicts
}

// tracer walks once through the pieces of a window's text. Each piece has a step and a share of attention.
type tracer struct {
	model     Model
	text      string
	pieces    []models.Token
	steps     []models.Step
	attention []float32
	next      int // the first piece that no token has claimed
}

// trace gives the reasons for a line that stands between two offsets of the text.
func (t *tracer) trace(line syntax.Line, at, end int) Verdict {
	var verdict Verdict
	var widestGap float32
	attended := map[string]float32{}
	for i, token := range line.Tokens {
		offset := strings.Index(t.text[at:end], token.Text)
		if offset < 0 { // the view cut it short
			break
		}
		span := analysis.Span{Start: at + offset, End: at + offset + len(token.Text)}
		at = span.End
		for ; t.next < len(t.pieces) && t.pieces[t.next].Start < span.End; t.next++ {
			if t.pieces[t.next].End <= span.Start || token.Kind == syntax.String { // a string's words are not logic
				continue
			}
			if strings.Contains(punctuation, token.Text) {
				continue
			}
			attended[token.Text] += t.attention[t.next]
			step := t.steps[t.next]
			gap := step.Best.LogProb - step.LogProb
			if i > 0 && gap > widestGap { // how a line begins is seldom foreseeable
				if expected, ok := t.expected(span); ok {
					widestGap = gap
					verdict.Expected, verdict.Instead, verdict.At = expected, token.Text, token.Span
				}
			}
		}
	}
	ranked := slices.SortedFunc(maps.Keys(attended), func(a, b string) int {
		return cmp.Or(cmp.Compare(attended[b], attended[a]), cmp.Compare(a, b))
	})
	verdict.Salient = ranked[:min(len(ranked), maxSalient)]
	return verdict
}

// expected returns the token at a span as the backbone would have had it, with its own choice for the next piece.
// It fails if the backbone was not confident, or if it only wanted the token to end sooner, or wanted punctuation.
func (t *tracer) expected(span analysis.Span) (string, bool) {
	best := t.steps[t.next].Best
	if math.Exp(float64(best.LogProb)) < confident {
		return "", false
	}
	written := t.text[span.Start:span.End]
	soFar := t.text[span.Start:max(span.Start, t.pieces[t.next].Start)]
	expected := strings.TrimSpace(soFar + t.model.Piece(best.Token))
	agrees := strings.HasPrefix(written, expected)
	return expected, !agrees && !strings.ContainsAny(expected, punctuation) && utf8.ValidString(expected)
}
