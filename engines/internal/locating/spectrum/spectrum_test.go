package spectrum

import (
	"testing"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
)

func TestWhatTheTestsShowOrdersEqualLines(t *testing.T) {
	file, err := syntax.Python.Parse("blamed()\nfailing()\nboth()\npassing()\n")
	if err != nil {
		t.Fatal(err)
	}
	outcomes := []testrun.TestReport{
		{Failure: "crashes", Covered: map[int]bool{0: true, 1: true, 2: true}, Blamed: []int{0}},
		{Covered: map[int]bool{2: true, 3: true}},
	}
	none := func(syntax.Line) bool { return false }
	w := Weigh(file, Evidence{Outcomes: outcomes, Scores: []float64{1, 1, 1, 1}, Misprints: none}, DefaultTuning())
	if w[0] <= w[1] || w[1] <= w[2] || w[2] <= 10*w[3] || w[3] == 0 {
		t.Errorf("the weights are %v", w)
	}
}
