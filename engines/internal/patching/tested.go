package patching

import (
	"context"
	"slices"
	"time"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/locating/spectrum"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/search"
)

// Tuning holds every number that steers a search with tests.
type Tuning struct {
	Lines  spectrum.Tuning
	Search search.Tuning
}

// DefaultTuning returns the numbers that darn uses.
func DefaultTuning() Tuning {
	return Tuning{Lines: spectrum.DefaultTuning(), Search: search.DefaultTuning()}
}

// LineWeights returns each code line's chance of holding the fault, from what the tests showed and from LLMAO's
// scores, which may be nil.
func LineWeights(file *syntax.File, scores []float64, outcomes []testrun.TestReport, t Tuning) []float64 {
	evidence := spectrum.Evidence{Outcomes: outcomes, Scores: scores, Misprints: symptomOf(outcomes).Touches}
	return spectrum.Weigh(file, evidence, t.Lines)
}

// symptomOf compares what the first test with wrong output printed with what it expected.
func symptomOf(outcomes []testrun.TestReport) mutation.Symptom {
	for _, o := range outcomes {
		if o.Printed != o.Expected {
			return mutation.Compare(o.Printed, o.Expected)
		}
	}
	return nil
}

// Job is what a search with tests is given.
type Job struct {
	Suite    *testrun.Suite       // which has examined the program
	Outcomes []testrun.TestReport // of that examination
	Weights  []float64            // of the code lines; one with none is left alone
	Vouched  bool                 // solutions judge the patches too, so none is withheld
	Tuning   Tuning
	Deadline time.Time
	Progress func(tried, passed int) // may be nil
}

// Search returns the patches that passed the tests, likeliest first, and how many were tried. They were tried by
// short cuts, so each still needs confirming.
func (p Patcher) Search(ctx context.Context, job Job) (passes []patch.Patch, tried int, err error) {
	var writer search.Writer
	if p.Model != nil {
		writer = fillWriter{p}
	}
	passes, tried, err = search.Search(ctx, search.Job{
		File:      p.Mutator.File,
		Weights:   job.Weights,
		Lister:    mutationLister{p.Mutator, symptomOf(job.Outcomes)},
		Writer:    writer,
		Validator: suiteValidator{p, job.Suite},
		Tuning:    job.Tuning.Search,
		Deadline:  job.Deadline,
		Progress:  job.Progress,
	})
	return p.finish(passes), tried, err
}

// mutationLister gives the search a line's mutations, pairs of them, and its strings reworded.
type mutationLister struct {
	mutator *mutation.Mutator
	symptom mutation.Symptom
}

func (l mutationLister) List(line int) []patch.Patch {
	s := l.mutator.Site(line)
	singles := s.Mutations()
	return s.Patches(slices.Concat(singles, s.Pairs(singles), s.Wordings(l.symptom)))
}

// fillWriter gives the search AlphaRepair's fills.
type fillWriter struct{ patcher Patcher }

func (w fillWriter) Write(ctx context.Context, line int, r search.Round, deadline time.Time) ([]patch.Patch, error) {
	p := w.patcher
	beam := alpharepair.Beam{Width: r.Width, Steps: r.Steps, Blind: r.Blind}
	return alpharepair.Fills(ctx, p.Model.Writer(), p.Fills, p.Mutator.Lines.Site(line), beam, deadline)
}

// suiteValidator judges the search's patches with the compiler and the user's tests.
type suiteValidator struct {
	patcher Patcher
	suite   *testrun.Suite
}

func (v suiteValidator) BatchSize() int { return v.suite.BatchSize() }

func (v suiteValidator) Screen(ctx context.Context, patches []patch.Patch) ([]bool, error) {
	if !v.suite.WantsScreening() {
		return slices.Repeat([]bool{true}, len(patches)), nil
	}
	return v.patcher.Compiles(ctx, v.patcher.Mutator.Lines.EditsOf(patches))
}

func (v suiteValidator) Test(ctx context.Context, patches []patch.Patch, patient bool) ([]testrun.Result, error) {
	edits := v.patcher.Mutator.Lines.EditsOf(patches)
	return v.suite.Run(ctx, edits, testrun.RunOptions{Patient: patient})
}
