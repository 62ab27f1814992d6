package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"darn/analysis/internal/inputs"
	"darn/analysis/syntax"
)

// Consultation is what the solutions showed.
type Consultation struct {
	// Voters counts the solutions that passed the user's tests and were asked.
	Voters int
	// Made counts the new inputs that Run and Confirm now hold a candidate to.
	Made int
}

// effort is how much is asked of the solutions.
type effort struct {
	voters, polled int // every voter answers so many inputs
	screened       int // one voter and the program answer so many, if the program passes the user's tests
	jurors         int // the voters who must agree before the program is said to differ
	shrinks        int
}

const (
	fewestVoters = 3
	maxMade      = 48
	maxSuspects  = 24
	// exposedName is the name of the test on which the program differs from the solutions.
	exposedName = "new input"
)

// effortFor keeps the whole to a few seconds, given the time of one run.
func effortFor(r recipe, run time.Duration) effort {
	const quick, share = 40 * time.Millisecond, 2 * time.Second
	switch {
	case run >= quick:
	case r.builder() != nil: // each voter has a virtual machine to start
		return effort{voters: 4, polled: 44, screened: 120, jurors: 4, shrinks: 30}
	case r.Build == nil:
		return effort{voters: 5, polled: 44, screened: 150, jurors: 12, shrinks: 30}
	default:
		return effort{voters: 6, polled: 64, screened: 220, jurors: 12, shrinks: 60}
	}
	n := int(min(max(share/run, 4), 24))
	return effort{voters: fewestVoters, polled: n, screened: n, jurors: fewestVoters + 1, shrinks: n / 2}
}

// Consult makes new inputs, and adds those on which the solutions agree to the tests, after the user's own. It follows
// Examine, and takes its reports. If the program passed them all, and differs from the solutions on a new input, a
// report on the simplest such input is added.
//
// Solutions are vetted in turn until there are enough, and each one's fault, or "", is told. With a test command there
// are no inputs to vary, so they are only vetted.
func (s *Suite) Consult(
	ctx context.Context, solutions []*syntax.File, reports []TestReport, vetted func(file *syntax.File, fault string),
) ([]TestReport, Consultation, error) {
	p := &panel{suite: s, waiting: unlikeFirst(solutions), vetted: vetted}
	defer p.close()
	if err := p.seat(ctx, fewestVoters+1); err != nil || len(p.voters) == 0 || s.isCommand {
		return reports, Consultation{Voters: len(p.voters)}, err
	}
	quickest := slices.MinFunc(p.voters, func(a, b *voter) int { return cmp.Compare(a.usual, b.usual) })
	c := &consulting{panel: p, effort: effortFor(s.recipe, quickest.usual+quickest.waited)}
	passes := !slices.ContainsFunc(reports, failed)
	if err := c.prepare(ctx, passes); err != nil {
		return reports, Consultation{}, err
	}
	var err error
	if passes {
		reports, err = c.expose(ctx, reports)
	}
	if err == nil {
		err = c.addTests(ctx)
	}
	if !passes && len(p.voters) < fewestVoters {
		s.doubtSolutions(reports)
	}
	return reports, Consultation{Voters: len(p.voters), Made: len(s.examples) - s.Size()}, err
}

// consulting is one call of Consult.
type consulting struct {
	*panel
	effort  effort
	program *voter    // nil if it fails the user's tests
	polled  []*ballot // those that all of the first voters have answered
	rest    []*ballot
	// suspects are those on which the program differs from every solution that was asked.
	suspects []*ballot
}

// prepare seats the panel, makes the inputs, and takes the first votes.
func (c *consulting) prepare(ctx context.Context, passes bool) error {
	s, first := c.suite, slices.Clone(c.voters)
	checkerErr := make(chan error)
	go func() {
		var err error
		if s.runner.Sanitizer != nil || len(first) == 1 { // other languages find these faults by themselves
			c.checker, c.padding, err = c.seatChecker(ctx, first)
		}
		checkerErr <- err
	}()
	err := c.seat(ctx, c.effort.voters)
	if err == nil {
		n := c.effort.polled
		if passes {
			n = c.effort.screened
		}
		ballots := ballotsFor(s.variations(n, len(c.voters), constantsOf(c.voters)))
		c.polled = ballots[:min(len(ballots), c.effort.polled):min(len(ballots), c.effort.polled)]
		c.rest = ballots[len(c.polled):]
		err = c.poll(ctx, c.voters, c.polled)
	}
	err = errors.Join(err, <-checkerErr)
	if c.checker != nil {
		c.opened = append(c.opened, c.checker)
	}
	if err != nil {
		return err
	}
	if outlier := c.dismissOutlier(c.polled); outlier != nil {
		c.vetted(outlier.file, "differs from the other solutions on most new inputs")
		if c.checker != nil && c.checker.file == outlier.file {
			c.checker = nil
		}
	}
	return nil
}

func (c *consulting) differs(b *ballot) bool {
	a, answered := b.answers[c.program]
	isOnlySlow := a.late && b.IsLarger()
	return answered && !isOnlySlow && !c.suite.agree(b.example, c.expected(b), a)
}

// allowed returns those of some ballots that a program can be held to, as far as is known.
func (c *consulting) allowed(ballots []*ballot) []*ballot {
	forbidden := c.forbidden(c.polled)
	return slices.DeleteFunc(slices.Clone(ballots), func(b *ballot) bool { return !c.isAllowed(b, forbidden) })
}

// expose looks for an input on which the program differs, and adds it to the tests and its report to the others.
func (c *consulting) expose(ctx context.Context, reports []TestReport) ([]TestReport, error) {
	s := c.suite
	w, _, err := s.recipe.start(ctx, s.file.Text)
	if w == nil {
		return reports, err
	}
	c.program = &voter{workspace: w, slowest: s.slowest, waited: s.waited}
	c.opened = append(c.opened, c.program)
	if err := c.findSuspects(ctx); err != nil {
		return reports, err
	}
	const maxTried = 3 // since each may take the whole time limit
	for _, b := range c.suspects[:min(len(c.suspects), maxTried)] {
		b, err = c.shrink(ctx, b)
		if err != nil {
			return reports, err
		}
		e := c.exampleOf(b, exposedName)
		result, err := w.execute(ctx, e, allowing(s.patience))
		if err != nil {
			return reports, err
		}
		if s.passes(e, result) { // it was only slow
			continue
		}
		report := s.report(e, result, allowing(s.patience))
		report.Advice = c.caveat()
		reports = append(reports, report)
		s.examples = append(s.examples, e)
		err = s.cover(ctx, s.workspaces[0], reports)
		s.examples = slices.Insert(s.examples[:len(s.examples)-1], 0, e)
		return reports, err
	}
	c.suspects = nil
	return reports, nil
}

func (c *consulting) caveat() string {
	source := fmt.Sprintf("the %d solutions that it ran agree on the answer", len(c.voters))
	if len(c.voters) == 1 {
		source = "the expected answer comes from one solution"
	}
	return "darn made this input, and " + source + ". That suggests a bug, unless the assignment rules the input out."
}

// findSuspects puts the inputs on which the program differs to ever more solutions, the simplest and safest first.
func (c *consulting) findSuspects(ctx context.Context) error {
	forbidden := c.forbidden(c.polled)
	rest := slices.DeleteFunc(c.rest, func(b *ballot) bool { return takesAny(b, forbidden) })
	all := append(c.allowed(c.polled), rest...)
	if err := c.poll(ctx, []*voter{c.program, c.voters[0]}, all); err != nil {
		return err
	}
	suspects := slices.DeleteFunc(c.allowed(all), func(b *ballot) bool { return !c.differs(b) })
	slices.SortStableFunc(suspects, func(a, b *ballot) int {
		return cmp.Or(a.Witnesses-b.Witnesses, inputs.Compare(a.Made, b.Made))
	})
	suspects = suspects[:min(len(suspects), maxSuspects)]
	for _, b := range suspects {
		if !slices.Contains(c.polled, b) {
			c.polled = append(c.polled, b)
		}
	}
	for _, voters := range []int{len(c.voters), c.effort.jurors} {
		if len(suspects) == 0 {
			break
		}
		if err := c.seat(ctx, voters); err != nil {
			return err
		}
		if err := c.poll(ctx, c.voters, suspects); err != nil {
			return err
		}
		suspects = c.allowed(suspects)
	}
	for _, b := range suspects {
		if _, err := c.check(ctx, b); err != nil {
			return err
		}
	}
	c.suspects = c.allowed(suspects)
	return nil
}

// shrink takes simpler inputs for as long as the program still differs on one that is no less likely to be allowed.
func (c *consulting) shrink(ctx context.Context, b *ballot) (*ballot, error) {
	forbidden := c.forbidden(c.polled)
	safe := max(b.Witnesses, min(len(c.voters), 2))
	queue := ballotsFor(b.smaller())
	seen := map[string]bool{}
	c.program.lates = 0
	for len(queue) > 0 && len(seen) < c.effort.shrinks && c.program.mayBeAsked() && !c.suite.isOverdue() {
		next := queue[0]
		queue = queue[1:]
		if seen[next.Text] || next.Witnesses > safe || takesAny(next, forbidden) {
			continue
		}
		seen[next.Text] = true
		stands := true
		for _, voters := range [][]*voter{{c.program, c.voters[0]}, c.voters} {
			if !stands {
				break
			}
			if err := c.poll(ctx, voters, []*ballot{next}); err != nil {
				return b, err
			}
			stands = c.isAllowed(next, forbidden) && c.differs(next)
		}
		if !stands {
			continue
		}
		if stands, err := c.check(ctx, next); err != nil {
			return b, err
		} else if stands {
			b, queue = next, ballotsFor(next.smaller())
		}
	}
	return b, nil
}

// addTests picks the inputs that a candidate must get right: first some that the program gets wrong, and then those
// with answers that the others do not have.
func (c *consulting) addTests(ctx context.Context) error {
	s := c.suite
	chosen := slices.Clone(c.suspects[:min(len(c.suspects), maxMade/4)])
	var repeats []*ballot
	outputs := map[string]bool{}
	for _, b := range c.allowed(c.polled) {
		a, answered := b.answers[c.program]
		switch output := c.expected(b).output; {
		case answered && !s.agree(b.example, c.expected(b), a):
		case outputs[output]:
			repeats = append(repeats, b)
		default:
			outputs[output] = true
			chosen = append(chosen, b)
		}
	}
	chosen = append(chosen, repeats...)
	chosen = chosen[:min(len(chosen), maxMade)]
	for _, b := range chosen {
		if _, err := c.check(ctx, b); err != nil {
			return err
		}
	}
	for i, b := range c.allowed(chosen) {
		s.examples = append(s.examples, c.exampleOf(b, fmt.Sprint(exposedName, " ", i+1)))
	}
	return nil
}

// promoteCatchers moves each new input that was the first to fail a candidate ahead of the other new inputs, since
// candidates tend to be wrong in the same ways.
func (s *Suite) promoteCatchers(results []Result) {
	first := len(s.examples)
	for first > 0 && s.examples[first-1].made {
		first--
	}
	made := s.examples[first:]
	var catchers []string
	for _, r := range results {
		i := len(r.Passed) - first
		if r.Verdict == Fails && 0 < i && i < len(made) && r.Passed[first+i-1] == made[i-1].name {
			catchers = append(catchers, made[i].name)
		}
	}
	for _, name := range catchers {
		i := slices.IndexFunc(made, func(e example) bool { return e.name == name })
		catcher := made[i]
		copy(made[1:i+1], made[:i])
		made[0] = catcher
	}
}
