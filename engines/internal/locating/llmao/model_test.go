package llmao

import (
	"slices"
	"strings"
	"testing"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/models"
)

func TestMain(m *testing.M) {
	models.ServeIfChild()
	m.Run()
}

// The same program gets one fault after another, and no check's finding is given. Scores that are constant, or that
// go only by a line's place or kind, fail.
func TestTheRealModelFollowsTheFault(t *testing.T) {
	const correct = `def binary_search(items, target):
    low = 0
    high = len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == target:
            return middle
        if items[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return -1
`
	if err := models.Setup(t.Context(), func(string, int64, int64) {}); err != nil {
		t.Fatal(err)
	}
	m, err := models.Open(1)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()

	every := make([]int, strings.Count(correct, "\n"))
	for i := range every {
		every[i] = i
	}
	scores := func(text string) (all []float64) {
		verdicts, err := Score(t.Context(), m, parse(t, syntax.Python, text), feature.Language{IsPython: true}, nil, every)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range verdicts {
			all = append(all, v.Score)
		}
		return all
	}

	before := scores(correct)
	for right, wrong := range map[string]string{
		"len(items) - 1": "len(items) + 1",
		"(low + high)":   "(low + low)",
		"middle - 1":     "low - 1",
	} {
		faulty := strings.Count(correct[:strings.Index(correct, right)], "\n")
		after := scores(strings.Replace(correct, right, wrong, 1))
		if after[faulty] <= before[faulty] {
			t.Errorf("%q takes its line's score from %.3f to %.3f", wrong, before[faulty], after[faulty])
		}
		atLeastAsHigh := slices.DeleteFunc(slices.Clone(after), func(score float64) bool { return score < after[faulty] })
		if len(atLeastAsHigh) > 3 {
			t.Errorf("the line with %q ranks %d, and only three are shown", wrong, len(atLeastAsHigh))
		}
	}
}
