//go:build unix

package testrun

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"darn/analysis"
)

func TestCandidatesThatAddTheSameFunctionShareABuild(t *testing.T) {
	s := open(t, "main.c", absoluteC, "", absoluteExamples)
	examine(t, s)
	must(0, s.prepareWorkspaces(t.Context()))
	var builds atomic.Int32
	for _, w := range s.workspaces {
		build := w.recipe.Build
		w.recipe.Build = func(scratch string) []string {
			builds.Add(1)
			return build(scratch)
		}
	}
	candidates, want := []analysis.Edits{replace(absoluteC, "n + 2", "-n")}, []Verdict{Passes}
	for i := range 4 * workers() {
		function := replace(absoluteC, "int main", fmt.Sprintf("int flip(int x) { return x * (%d - 3); }\nint main", i))
		candidates = append(candidates, slices.Concat(function, replace(absoluteC, "n + 2", "flip(n)")))
		want = append(want, Fails)
	}
	want[3] = Passes
	if got := must(s.TryRewrites(t.Context(), candidates)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if most := workers() + 2; int(builds.Load()) > most {
		t.Errorf("%d candidates took %d builds, and should take at most %d", len(candidates), builds.Load(), most)
	}
}

func TestASieveLearnsFromACandidateThatFails(t *testing.T) {
	files := map[string]string{}
	for i, n := range []int{-5, 1, 2, 3, 4, -7} {
		files[fmt.Sprint(i, ".in")], files[fmt.Sprint(i, ".out")] = fmt.Sprint(n), fmt.Sprint(max(n, -n))
	}
	s := open(t, "main.py", absolutePython, "", files)
	examine(t, s)
	slices.SortFunc(s.examples, func(a, b example) int { return strings.Compare(a.name, b.name) })
	for i := range s.examples[1:] {
		s.examples[i+1].made = true
	}
	sieve := s.Sieve()
	lucky, right := replace(absolutePython, "+ 2", "+ 10"), replace(absolutePython, "n + 2", "-n")
	for _, want := range [][]Verdict{{Passes, Passes}, {Fails, Passes}} {
		if got := must(sieve.Try(t.Context(), []analysis.Edits{lucky, right})); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if must(sieve.Verify(t.Context(), lucky)) || !must(sieve.Verify(t.Context(), right)) {
			t.Error("the wrong candidate is verified")
		}
	}
}

func TestEditsOfAStandInAreNotKept(t *testing.T) {
	s := &Suite{dissent: &dissent{}}
	candidates, results := []analysis.Edits{{{Text: "x"}}}, []Result{{Verdict: Fails}}
	undo := s.standIn(nil)
	s.noteDissent(candidates, results)
	undo()
	s.noteDissent(candidates, results)
	if kept := len(s.Dissenters()); kept != 1 {
		t.Errorf("%d are kept", kept)
	}
}
