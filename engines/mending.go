package engines

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/testrun"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/search"
	"darn/models"
)

// DefaultBudget is how long a search takes at most, unless the user says.
const DefaultBudget = 30 * time.Second

// Goal asks for changes that make tests pass.
type Goal struct {
	Tests
	Line     int // the only one to patch, from 0; negative for any
	Top      int
	Budget   time.Duration
	Progress func(tried, passed int) // may be nil
}

// Mending is what came of a goal.
type Mending struct {
	// Trial is of the program or, if that does not build, of its best repair. It is nil if no repair builds.
	Trial      *Trial
	Candidates []Candidate // best first; those that pass are checked ByTests
	Tried      int
	// Withheld says that the course's policy stopped the search.
	Withheld bool
}

// Passes reports whether the best candidate passes the tests or, if there is none, the program does.
func (m Mending) Passes() bool {
	if len(m.Candidates) > 0 {
		return m.Candidates[0].Checked == ByTests
	}
	return m.Trial != nil && len(m.Trial.Failures()) == 0
}

// String says what happened.
func (m Mending) String() string {
	if m.Trial == nil && m.Withheld {
		return "it does not build, and the course's darn.toml withholds fixes for compile errors"
	} else if m.Trial == nil {
		return "no fix makes it build, so no test was run"
	}
	failures := m.Trial.Failures()
	switch {
	case len(failures) == 0 && len(m.Candidates) == 0:
		return "it already " + m.Trial.Passing() + ", so there is nothing to mend; add a test that shows the bug"
	case len(failures) == 0:
		return "once it builds, it " + m.Trial.Passing()
	case m.Passes():
		return failures[0].String()
	case m.Withheld:
		return failures[0].String() + ". The course's darn.toml withholds patches"
	}
	return fmt.Sprintf("%s. None of %d patches passes; a longer budget may help, or the fix may need more than one line", failures[0], m.Tried)
}

// mend only runs the tests, on the program or its compile fixes, unless it may patch.
func (p *Program) mend(ctx context.Context, g Goal, mayPatch bool) (Mending, error) {
	deadline := time.Now().Add(g.Budget)
	if err := p.hasLine(g.Line); err != nil {
		return Mending{}, err
	}
	if m, err := p.backbone(); err == nil && mayPatch {
		go m.Read(ctx, models.Tree{}) //nolint:errcheck // it loads while the tests run, and a failure will recur
	}
	if len(p.subject.Errors) > 0 {
		return p.mendBroken(ctx, g, mayPatch, deadline)
	}
	suite, trial, err := p.examine(ctx, g.Tests, g.Budget)
	if err != nil {
		return Mending{}, err
	}
	defer suite.Close()
	m := Mending{Trial: trial, Withheld: !mayPatch && len(trial.Failures()) > 0}
	if mayPatch && len(trial.Failures()) > 0 {
		m.Candidates, m.Tried, err = p.search(ctx, g, suite, trial, deadline)
	}
	return m, err
}

// mendBroken runs the compile fixes against the tests. If none passes, it searches on from the best.
func (p *Program) mendBroken(ctx context.Context, g Goal, mayPatch bool, deadline time.Time) (m Mending, err error) {
	const repairsTested = 5
	repairs, err := p.Repairs(ctx, max(g.Top, repairsTested), g.Budget/2)
	first := slices.IndexFunc(repairs, func(c Candidate) bool { return c.Errors == 0 })
	if m.Candidates = repairs[:min(len(repairs), g.Top)]; err != nil || first < 0 {
		return m, err
	}
	source := p.source
	source.Text = repairs[first].Edits.Apply(source.Text)
	repaired, err := p.engine.Open(ctx, source)
	if err != nil {
		return m, err
	}
	suite, trial, err := repaired.examine(ctx, g.Tests, g.Budget)
	if err != nil {
		return m, err
	}
	defer suite.Close()
	m.Trial = trial
	passing, err := p.passing(ctx, suite, trial, slices.DeleteFunc(slices.Clone(repairs), func(c Candidate) bool { return c.Errors > 0 }), g.Top)
	if m.Withheld = !mayPatch && len(passing) == 0; err == nil && mayPatch && len(passing) == 0 {
		passing, m.Tried, err = repaired.search(ctx, g, suite, trial, deadline)
		for i, c := range passing {
			passing[i].Title, passing[i].Edits = repairs[first].Title+"; "+c.Title, analysis.Between(p.source.Text, c.Edits.Apply(source.Text))
		}
	}
	all := p.Distinct(append(passing, repairs...))
	m.Candidates = all[:min(len(all), g.Top)]
	return m, err
}

func (p *Program) search(ctx context.Context, g Goal, suite *testrun.Suite, trial *Trial, deadline time.Time) ([]Candidate, int, error) {
	job := search.Job{Suite: suite, Outcomes: trial.details, Check: p.subject.Harmless, Progress: func(int, int) {}}
	// Choosing and confirming come after the search, and within the budget.
	if job.Deadline = deadline.Add(-g.Budget / 20); g.Progress != nil {
		job.Progress = g.Progress
	}
	evident, err := p.evident(ctx, g, suite, trial)
	if err != nil || len(evident) > 0 {
		return evident, len(evident), err
	}
	if job.Model, job.Weights, err = p.suspicion(ctx, g, trial); err != nil {
		return nil, 0, err
	}
	if job.Program, err = p.study(); err != nil {
		return nil, 0, err
	}
	passes, tried, err := search.Search(ctx, job)
	if err == nil {
		passes, err = search.Choose(ctx, job.Model, job.Weights, passes)
	}
	if err != nil {
		return nil, tried, err
	}
	candidates := make([]Candidate, len(passes))
	for i, pass := range passes {
		candidates[i] = p.candidate(AlphaRepair, pass.Site.Title(pass.Draft), pass.Odds, pass.Site.Edits(pass.Draft), 0)
	}
	candidates, err = p.passing(ctx, suite, trial, p.Distinct(candidates), g.Top)
	return candidates, tried, err
}

// evident returns the marks' patches that pass. They have a reason as well, so no rival is sought.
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

// suspicion returns the backbone, unless it is switched off, and each code line's chance of holding the fault.
func (p *Program) suspicion(ctx context.Context, g Goal, trial *Trial) (m *models.Model, weights []float64, err error) {
	const maxRead = 400 // lines of code; more would take the backbone most of a budget
	file := p.subject.File
	if m, err = p.backbone(); errors.Is(err, ErrModelOff) {
		err = nil
	}
	if g.Line >= 0 && len(file.Code) > 0 {
		weights = make([]float64, len(file.Code))
		weights[min(file.CodeFrom(g.Line), len(file.Code)-1)] = 1
		return m, weights, err
	}
	var lines []Line
	if m != nil && len(file.Code) <= maxRead {
		lines, err = p.Lines(ctx)
	}
	return m, trial.weights(lines), err
}

// passing returns the first n candidates that pass every test, each built alone in a new copy.
func (p *Program) passing(ctx context.Context, suite *testrun.Suite, trial *Trial, candidates []Candidate, n int) (kept []Candidate, err error) {
	for _, c := range candidates {
		if len(kept) == n {
			break
		}
		passes, err := suite.Confirm(ctx, c.Edits.Apply(p.source.Text))
		if err != nil {
			return nil, err
		}
		if c.Checked, c.Passes = ByTests, trial.Passing(); passes {
			kept = append(kept, c)
		}
	}
	return kept, nil
}

func (p *Program) study() (*mutation.Program, error) {
	w, err := mutation.Shipped()
	if err != nil {
		return nil, err
	}
	return mutation.Study(p.subject.File, w)
}
