package engines

import (
	"context"
	"fmt"
	"slices"
	"time"

	"darn/analysis"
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
	// Guesses keeps the compile fixes that are only guesses, even if they do not pass. They are tried in any case.
	Guesses bool
}

// Mending is the result of Program.Mend.
type Mending struct {
	// Trial is of the program or, if that does not build, of its best repair. It is nil if no repair builds.
	Trial      *Trial
	Candidates []Candidate // best first; those that pass are checked ByTests
	Tried      int
	// Withheld says that the course's policy stopped the search.
	Withheld bool

	onlyGuesses bool // nothing but a guess made the program build, and it failed the tests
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
	}
	if m.onlyGuesses {
		return "no safe fix makes it build, and no guess passes the tests"
	}
	if m.Trial == nil {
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
	const advice = "a longer budget may help, or the fix may need more than one line"
	return fmt.Sprintf("%s. None of %d patches passes; %s", failures[0], m.Tried, advice)
}

// mend runs the tests on the program, or on its compile fixes. If they fail and it may patch, it searches for a patch.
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
	suite, trial, err := p.examine(ctx, g.Tests, g.Budget/2)
	if err != nil {
		return Mending{}, err
	}
	defer suite.Close()
	fails := len(trial.Failures()) > 0
	m := Mending{Trial: trial, Withheld: fails && !mayPatch}
	if fails && mayPatch {
		m.Candidates, m.Tried, err = p.search(ctx, g, suite, trial, deadline)
	}
	return m, err
}

// mendBroken runs the compile fixes against the tests. If none passes, it searches on from the best that builds.
func (p *Program) mendBroken(ctx context.Context, g Goal, mayPatch bool, deadline time.Time) (Mending, error) {
	const repairsTested = 5
	repairs, err := p.allowedRepairs(ctx, max(g.Top, repairsTested), g.Budget/2, true)
	building := slices.DeleteFunc(slices.Clone(repairs), func(c Candidate) bool { return c.Errors > 0 })
	repairs = slices.DeleteFunc(repairs, func(c Candidate) bool { return c.Confidence == Guess && !g.Guesses })
	m := Mending{Candidates: repairs[:min(len(repairs), g.Top)]}
	if err != nil || len(building) == 0 {
		return m, err
	}
	best := building[0]
	source := p.source
	source.Text = best.Edits.Apply(source.Text)
	repaired, err := p.engine.Open(ctx, source)
	if err != nil {
		return m, err
	}
	suite, trial, err := repaired.examine(ctx, g.Tests, g.Budget/2)
	if err != nil {
		return m, err
	}
	defer suite.Close()
	m.Trial = trial
	passing, err := p.passing(ctx, suite, trial, building, g.Top)
	m.Withheld = !mayPatch && len(passing) == 0
	if err != nil {
		return m, err
	}
	if mayPatch && len(passing) == 0 {
		passing, m.Tried, err = repaired.search(ctx, g, suite, trial, deadline)
		for i, c := range passing { // each now stands for the repair and the patch together
			passing[i].Title = best.Title + "; " + c.Title
			passing[i].Edits = analysis.Between(p.source.Text, c.Edits.Apply(source.Text))
		}
	}
	all := p.Distinct(append(passing, repairs...))
	m.Candidates = all[:min(len(all), g.Top)]
	if len(all) == 0 { // the tests ran only on a guess, and say nothing of the user's program
		m = Mending{Tried: m.Tried, onlyGuesses: true}
	}
	return m, err
}
