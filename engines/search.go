package engines

import (
	"context"
	"errors"
	"slices"
	"time"

	"darn/analysis/testrun"
	"darn/engines/internal/patching"
)

// search returns the best patches that pass the tests, and how many patches were tried.
func (p *Program) search(
	ctx context.Context, g Goal, suite *testrun.Suite, trial *Trial, deadline time.Time,
) ([]Candidate, int, error) {
	if least := time.Now().Add(g.Budget / 2); deadline.Before(least) { // the tests themselves were slow
		deadline = least
	}
	tried := 0
	passing, err := Stages[Candidate]{
		MarkPatches: func([]Candidate) (evident []Candidate, err error) {
			evident, err = p.evident(ctx, g, suite, trial)
			tried = len(evident)
			return evident, err
		},
		Guesses: func([]Candidate) (guesses []Candidate, err error) {
			guesses, tried, err = p.searchAndBorrow(ctx, g, suite, trial, deadline)
			return guesses, err
		},
		Enough: 1, // a mark's patch that passes has a reason as well, so no rival is sought
	}.Gather(p)
	return passing, tried, err
}

// guessing is the search through small and large edits and the model's fills. It can be stopped and resumed.
type guessing struct {
	*Program
	patcher patching.Patcher
	job     patching.Job
	search  *patching.Search
	trial   *Trial
	top     int
}

// beginGuessing readies the search. The ingredients may be nil.
func (p *Program) beginGuessing(
	ctx context.Context, g Goal, suite *testrun.Suite, trial *Trial, ingredients patching.Lister, deadline time.Time,
) (*guessing, error) {
	m, err := p.backbone()
	if err != nil && !errors.Is(err, ErrModelOff) {
		return nil, err
	}
	weights, scores, err := p.lineWeights(ctx, g, trial)
	if err != nil {
		return nil, err
	}
	patcher, err := p.patcher(m)
	if err != nil {
		return nil, err
	}
	job := patching.Job{
		Suite:       suite,
		Outcomes:    trial.details,
		Weights:     weights,
		Scores:      scores,
		Ingredients: ingredients,
		Tuning:      patching.DefaultTuning(),
		Deadline:    deadline.Add(-g.Budget / 20), // ranking and confirming must fit in the budget too
		Progress:    g.Progress,
		Vouched:     trial.solutions != nil,
	}
	search, err := patcher.Begin(ctx, job)
	return &guessing{Program: p, patcher: patcher, job: job, search: search, trial: trial, top: g.Top}, err
}

// until searches on until it has patches that are fit to offer and confirmed, or until a time. A patch that leaves
// undefined behaviour behind is offered only if a few more seconds find none that does not.
func (g *guessing) until(ctx context.Context, end time.Time) ([]Candidate, error) {
	const patience = 4 * time.Second
	var unsound []Candidate
	for {
		passes, err := g.search.Next(ctx, end)
		if err != nil || len(passes) == 0 {
			return unsound[:min(len(unsound), g.top)], err
		}
		ranked, err := g.patcher.Rank(ctx, g.job, passes)
		if err != nil {
			return nil, err
		}
		g.trial.lucky += len(ranked.Withheld)
		sound, doubted, err := g.confirm(ctx, g.patchCandidates(ranked.Offered))
		if err != nil || len(sound) > 0 {
			return sound, err
		}
		if later := time.Now().Add(patience); len(unsound) == 0 && len(doubted) > 0 && later.Before(end) {
			end = later
		}
		unsound = append(unsound, doubted...)
	}
}

// confirm returns the first candidates that pass every test when built alone. If the program crashed, it sets apart
// those that still do under a sanitizer: they have only moved the damage to where it does not show.
func (g *guessing) confirm(ctx context.Context, candidates []Candidate) (sound, unsound []Candidate, err error) {
	const maxUnsound = 3
	crashed := slices.ContainsFunc(g.trial.details, func(o testrun.TestReport) bool { return o.Crash != nil })
	for i := 0; i < len(candidates) && len(sound) < g.top && len(unsound) < maxUnsound; i++ {
		passing, err := g.passing(ctx, g.job.Suite, g.trial, candidates[i:i+1], 1)
		isSound := true
		if err == nil && crashed && len(passing) > 0 {
			isSound, err = g.job.Suite.IsSound(ctx, passing[0].Edits.Apply(g.source.Text))
		}
		switch {
		case err != nil:
			return nil, nil, err
		case isSound:
			sound = append(sound, passing...)
		default:
			unsound = append(unsound, passing...)
		}
	}
	return sound, unsound, nil
}

// evident returns the marks' patches that pass.
func (p *Program) evident(ctx context.Context, g Goal, suite *testrun.Suite, trial *Trial) ([]Candidate, error) {
	const maxTried = 6
	marks, err := p.Marks(ctx)
	if err != nil {
		return nil, err
	}
	if g.Line >= 0 {
		marks = p.MarksOn(marks, g.Line)
	}
	patches := PatchesOf(marks)
	return p.passing(ctx, suite, trial, patches[:min(len(patches), maxTried)], g.Top)
}

// lineWeights returns each code line's chance of holding the fault, and the model's scores if it was asked.
// A line that the goal names has all of the chance.
func (p *Program) lineWeights(ctx context.Context, g Goal, trial *Trial) (weights, scores []float64, err error) {
	const maxRead = 400 // lines of code; more would take the backbone most of a budget
	count := len(p.subject.File.Code)
	if g.Line >= 0 && count > 0 {
		weights = make([]float64, count)
		weights[p.codeLine(g.Line)] = 1
		return weights, nil, nil
	}
	if !p.UsesModel() || count > maxRead {
		return trial.weights(nil), nil, nil
	}
	lines, err := p.Lines(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, line := range lines {
		scores = append(scores, line.Score)
	}
	return trial.weights(lines), scores, nil
}

// passing returns the first n candidates that pass every test, each built alone in a new copy.
func (p *Program) passing(
	ctx context.Context, suite *testrun.Suite, trial *Trial, candidates []Candidate, n int,
) (kept []Candidate, err error) {
	for _, c := range candidates {
		if len(kept) == n {
			break
		}
		passes, err := suite.Confirm(ctx, c.Edits.Apply(p.source.Text))
		if err != nil {
			return nil, err
		}
		if passes {
			c.Checked = ByTests
			c.Confidence = ""
			c.Passes = trial.Passing()
			kept = append(kept, c)
		}
	}
	return kept, nil
}
