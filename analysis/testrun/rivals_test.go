//go:build unix

package testrun

import (
	"fmt"
	"testing"

	"darn/analysis"
)

func TestEachCandidateIsObservedOnEachInput(t *testing.T) {
	for name, text := range absolutes {
		s := open(t, name, text, "", absoluteExamples)
		examine(t, s)
		candidates := []analysis.Edits{{{}}, replace(text, "n + 2", "-n"), replace(text, "n + 2", "n * 2")}
		var got [][]string
		for _, runs := range must(s.ObserveAll(t.Context(), candidates, s.Given())) {
			var outputs []string
			for _, b := range runs {
				outputs = append(outputs, b.Output)
			}
			got = append(got, outputs)
		}
		if fmt.Sprint(got) != "[[-3 1 300] [5 1 300] [-10 -2 300]]" {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
