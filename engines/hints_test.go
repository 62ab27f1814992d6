package engines

import (
	"slices"
	"strings"
	"testing"
)

func TestAnEditedLineIsFavoured(t *testing.T) {
	const earlier = "low = 0\nhigh = 9\nprint(high - low)\n"
	var engine Engine
	defer engine.Close()
	text := "# a comment\r\n" + strings.NewReplacer("= 9", "= 8", " - ", "-").Replace(earlier)
	p := must(engine.Open(t.Context(), Source{Path: "a.py", Text: text}))
	var scores []float64
	for _, line := range p.FavourEdited([]Line{{Number: 1, Score: 0.3}, {Number: 2, Score: 0.2}, {Number: 3, Score: 0.3}}, earlier) {
		scores = append(scores, line.Score)
	}
	if want := []float64{0.3, 0.5, 0.3}; !slices.EqualFunc(scores, want, func(a, b float64) bool { return a-b < 1e-9 && b-a < 1e-9 }) {
		t.Errorf("got %v, want %v", scores, want)
	}
}
