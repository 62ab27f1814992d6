package search

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
)

// hill is a fake version, named by the patches that made it. Every version has the same patches, and has some credit
// for each of the right ones that it holds.
type hill struct {
	made  []string
	right []string
	// masked has no effect until the right ones are made, and is needed too. It may be empty.
	masked string
	seeds  []patch.Patch
	tries  map[string]int // of each patch, in any version
}

func (h hill) attempts(made []string) map[string]testrun.Attempt {
	credit, digest := 0.0, uint64(0)
	for i, name := range h.right {
		if slices.Contains(made, name) {
			credit += 1 / float64(len(h.right))
			digest += 1 << i
		}
	}
	return map[string]testrun.Attempt{"test": {Credit: credit, Digest: digest}}
}

func (h hill) version() Version {
	edits := func(p patch.Patch) analysis.Edits {
		return analysis.Edits{{Text: strings.Join(append(slices.Clip(h.made), p.Title), " ")}}
	}
	return Version{
		File: &syntax.File{Language: syntax.C}, Weights: []float64{1}, Lister: h, Seeds: h.seeds, Edits: edits,
		Attempts: h.attempts(h.made), Climber: h,
	}
}

func (hill) List(int) []patch.Patch { return append(failures(300), proposal(0, "broken", 0.3)) }
func (hill) BatchSize() int         { return 20 }

func (hill) Screen(_ context.Context, all []analysis.Edits) ([]bool, error) {
	return slices.Repeat([]bool{true}, len(all)), nil
}

func (h hill) Test(_ context.Context, batch []analysis.Edits, _ testrun.RunOptions) (all []testrun.Result, _ error) {
	for _, edits := range batch {
		made := strings.Fields(edits[0].Text)
		h.tries[made[len(made)-1]]++
		h.tries["all"]++
		time.Sleep(10 * time.Millisecond)
		result := testrun.Result{Attempts: h.attempts(made)}
		switch {
		case slices.Contains(made, "broken"):
			result.Attempts = nil
		case result.Attempts["test"].Digest == 1<<len(h.right)-1 && (h.masked == "" || slices.Contains(made, h.masked)):
			result.Verdict = testrun.Passes
		}
		all = append(all, result)
	}
	return all, nil
}

// climb returns the steps of the first patch that passes, in the order of their names.
func (h hill) climb(t *testing.T) (steps []string) {
	synctest.Test(t, func(t *testing.T) {
		job := Job{Version: h.version(), Validator: h, Tuning: DefaultTuning(), Deadline: time.Now().Add(time.Minute)}
		passes, err := New(job).Run(t.Context(), job.Deadline)
		if err != nil || len(passes) == 0 {
			t.Fatalf("none of %d passed: %v", h.tries["all"], err)
		}
		steps = slices.Sorted(strings.FieldsSeq(passes[0].Title))
	})
	return steps
}

func (h hill) After(step patch.Patch, _ map[string]testrun.Attempt) (Version, error) {
	h.made = append(slices.Clip(h.made), step.Title)
	return h.version(), nil
}

func (hill) Carry(p patch.Patch) (patch.Patch, bool) { return p, true }
func (hill) Name(p patch.Patch) string               { return p.Title }

func (h hill) Join(p patch.Patch) patch.Patch {
	return patch.Patch{Title: h.made[len(h.made)-1] + " " + p.Title}
}

func TestItClimbsToAPatchOfSeveralSteps(t *testing.T) {
	start := hill{right: []string{"f3", "f40", "f11", "f90"}, tries: map[string]int{}}
	steps := start.climb(t)
	if !slices.Equal(steps, []string{"f11", "f3", "f40", "f90"}) || start.tries["all"] > 2000 {
		t.Errorf("it found %q in %d tries", steps, start.tries["all"])
	}
	if broken, level := start.tries["broken"], start.tries["f0"]; broken >= level {
		t.Errorf("a patch that does not build had %d tries, and a less likely one that does had %d", broken, level)
	}
}

func TestItClimbsFromASureSeedThatChangesNothing(t *testing.T) {
	start := hill{right: []string{"f20"}, masked: "mark", tries: map[string]int{}}
	start.seeds = []patch.Patch{proposal(0, "mark", 0.5)}
	if steps := start.climb(t); !slices.Equal(steps, []string{"f20", "mark"}) {
		t.Errorf("it found %q", steps)
	}
}

func TestASearchGoesOnFromWhereItStopped(t *testing.T) {
	w := &world{listed: byLine(proposal(0, "pass", 0.3), proposal(0, "pass too", 0.0001)), perTry: time.Millisecond}
	synctest.Test(t, func(t *testing.T) {
		job := w.job(1)
		s := New(job)
		for _, want := range []string{"pass", "pass too"} {
			if passes, err := s.Run(t.Context(), job.Deadline); err != nil || len(passes) != 1 || passes[0].Title != want {
				t.Errorf("wanted %q, and got %+v: %v", want, passes, err)
			}
		}
	})
}
