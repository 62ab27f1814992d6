package search

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
)

// hill is a fake version, named by the patches that made it. Every version has the same patches, and has some credit
// for each of the right ones that it holds.
type hill struct {
	made  []string
	right []string
	tries *int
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
	file := &syntax.File{Language: syntax.C}
	return Version{File: file, Weights: []float64{1}, Lister: h, Validator: h, Attempts: h.attempts(h.made), Climber: h}
}

func (hill) List(int) []patch.Patch { return failures(300) }
func (hill) BatchSize() int         { return 1 }

func (hill) Screen(_ context.Context, patches []patch.Patch) ([]bool, error) {
	return slices.Repeat([]bool{true}, len(patches)), nil
}

func (h hill) Test(_ context.Context, patches []patch.Patch, _ testrun.RunOptions) (all []testrun.Result, _ error) {
	for _, p := range patches {
		*h.tries++
		time.Sleep(10 * time.Millisecond)
		result := testrun.Result{Attempts: h.attempts(append(slices.Clip(h.made), p.Title))}
		if result.Attempts["test"].Digest == 1<<len(h.right)-1 {
			result.Verdict = testrun.Passes
		}
		all = append(all, result)
	}
	return all, nil
}

func (h hill) After(step patch.Patch, _ map[string]testrun.Attempt) (Version, error) {
	h.made = append(slices.Clip(h.made), step.Title)
	return h.version(), nil
}

func (hill) Carry(p patch.Patch) (patch.Patch, bool) { return p, true }
func (hill) Sequels() []patch.Patch                  { return nil }

func (h hill) Join(p patch.Patch) patch.Patch {
	return patch.Patch{Title: h.made[len(h.made)-1] + " " + p.Title}
}

func TestItClimbsToAPatchOfSeveralSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tries := 0
		start := hill{right: []string{"f3", "f40", "f11", "f90"}, tries: &tries}
		job := Job{Version: start.version(), Tuning: DefaultTuning(), Deadline: time.Now().Add(time.Minute)}
		passes, err := New(job).Run(t.Context(), job.Deadline)
		if err != nil || len(passes) == 0 {
			t.Fatalf("none of %d passed: %v", tries, err)
		}
		steps := strings.Fields(passes[0].Title)
		slices.Sort(steps)
		if !slices.Equal(steps, []string{"f11", "f3", "f40", "f90"}) || tries > 2000 {
			t.Errorf("it found %q in %d tries", steps, tries)
		}
	})
}

func TestASearchGoesOnFromWhereItStopped(t *testing.T) {
	w := &world{listed: byLine(proposal(0, "pass", 0.3), proposal(0, "pass too", 0.0001)), perTry: time.Millisecond}
	synctest.Test(t, func(t *testing.T) {
		version := Version{File: &syntax.File{Language: syntax.C}, Weights: []float64{1}, Lister: w, Validator: w}
		job := Job{Version: version, Tuning: DefaultTuning(), Deadline: time.Now().Add(time.Minute)}
		s := New(job)
		for _, want := range []string{"pass", "pass too"} {
			if passes, err := s.Run(t.Context(), job.Deadline); err != nil || len(passes) != 1 || passes[0].Title != want {
				t.Errorf("wanted %q, and got %+v: %v", want, passes, err)
			}
		}
	})
}
