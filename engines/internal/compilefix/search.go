package compilefix

import (
	"cmp"
	"context"
	"slices"
	"time"

	"darn/engines/internal/common/verify"
)

const (
	// maxBranches bounds the paths that a search takes up. Following one costs none of them.
	maxBranches = 14
	// extraAttempts may be spent on rivals once some repair builds.
	extraAttempts = 2
	// carefulSteps is how many of a path's first steps weigh every rival. The later ones take an evident fix at once.
	carefulSteps = 2
)

// search looks for series of fixes. It follows each error's best safe fix for as long as there is one, so that its
// work grows with the number of errors. Only then does it go back, to the most promising path that it passed by.
type search struct {
	repairer Repairer
	wanted   int
	deadline time.Time
	least    Confidence     // of each step
	tried    map[task][]Fix // kept from one run to the next
}

// task is one error of one program.
type task struct {
	text  string
	index int
}

// progress is what one run of a search has come to.
type progress struct {
	open    []*path // not yet taken up
	built   []*path // likeliest first
	partial []*path
	seen    map[state]bool
}

// run returns the paths that build or, if there is none, those that get furthest. The best is first.
func (q *search) run(ctx context.Context, s *verify.Subject) ([]*path, error) {
	at := progress{open: []*path{start(s)}, seen: map[state]bool{}}
	branches, extra := maxBranches, extraAttempts
	for p := at.branch(q.wanted); p != nil && extra > 0; {
		if len(at.built) > 0 {
			extra--
		}
		longer, err := q.extend(ctx, p)
		if err != nil {
			return nil, err
		}
		p = at.add(longer, mostSteps(s))
		if p == nil && branches > 1 {
			branches--
			p = at.branch(q.wanted)
		}
		if time.Now().After(q.deadline) {
			break
		}
	}
	if len(at.built) > 0 {
		return at.built, nil
	}
	return furthest(at.partial), nil
}

// mostSteps is more fixes than a program can need. It ends a series in which each fix brings on the next.
func mostSteps(s *verify.Subject) int { return maxBranches + len(s.File.Tokens)/2 }

// branch takes the most promising open path that could still be among those wanted. It returns nil if there is none.
func (at *progress) branch(wanted int) *path {
	slices.SortStableFunc(at.open, func(a, b *path) int { return cmp.Compare(b.promise(), a.promise()) })
	for len(at.open) > 0 {
		p := at.open[0]
		at.open = at.open[1:]
		if len(at.built) < wanted || p.likelihood >= at.built[wanted-1].likelihood {
			return p
		}
	}
	return nil
}

// add records the paths that one attempt gave, and returns the one to follow at once, if any.
func (at *progress) add(longer []*path, mostSteps int) (follow *path) {
	for _, p := range longer {
		if at.seen[p.state()] || p.shrink > maxShrink || p.steps > mostSteps {
			continue
		}
		at.seen[p.state()] = true
		switch {
		case p.builds():
			at.built = append(at.built, p)
			continue
		case p.leads:
			follow = p
		default:
			at.open = append(at.open, p)
		}
		if p.steps > 0 && p.sure() {
			at.partial = append(at.partial, p)
		}
	}
	slices.SortStableFunc(at.built, func(a, b *path) int { return cmp.Compare(b.likelihood, a.likelihood) })
	return follow
}

// extend tackles the first error that a path has not given up on.
func (q *search) extend(ctx context.Context, p *path) (longer []*path, err error) {
	s, err := p.examine()
	if err != nil {
		return nil, err
	}
	targets := q.targets(s, p)
	if len(targets) == 0 {
		return p.tryingHarder(), nil
	}
	fixes, err := q.attempt(ctx, s, targets[0], p.steps >= carefulSteps)
	if err != nil {
		return nil, err
	}
	for i, fix := range fixes {
		longer = append(longer, p.then(fix, i == 0 && !fix.Guess))
	}
	mayGoOn := len(targets) > 1 || q.least > Guessed
	if mayGoOn && !slices.ContainsFunc(fixes, func(f Fix) bool { return f.sure }) {
		longer = append(longer, p.givingUp(targets[0], len(fixes) == 0 && q.least > Guessed))
	}
	return longer, nil
}

// targets returns the indexes of the errors that a path may yet tackle. Those that probably follow from another
// are left to guesses, and to a path that has nothing else to try.
func (q *search) targets(s *verify.Subject, p *path) []int {
	if q.least > Guessed {
		roots := slices.DeleteFunc(q.repairer.language.Errors.Roots(s.File, s.Errors), p.gaveUp)
		if len(roots) == 0 && p.blamed {
			return p.laterSyntaxError()
		}
		return roots
	}
	var targets []int
	for i := range s.Errors {
		isLast := i == len(s.Errors)-1
		if !p.gaveUp(i) || isLast && len(targets) == 0 {
			targets = append(targets, i)
		}
	}
	return targets
}

// attempt returns an error's fixes that are trusted enough, best first.
func (q *search) attempt(ctx context.Context, s *verify.Subject, index int, hasty bool) ([]Fix, error) {
	key := task{s.File.Text, index}
	fixes, known := q.tried[key]
	if !known {
		r := q.repairer
		r.hasty = hasty
		var err error
		fixes, err = r.attempt(ctx, s, index, q.wanted)
		if err != nil {
			return nil, err
		}
		q.tried[key] = fixes
	}
	return slices.DeleteFunc(slices.Clone(fixes), func(f Fix) bool { return f.Confidence() < q.least }), nil
}

// furthest returns the partial paths that no other goes on from. The first strays least from the best fixes.
func furthest(partial []*path) []*path {
	passed := map[string]bool{}
	for _, p := range partial {
		for step := p.parent; step != nil && !passed[step.fix.Variant.Text]; step = step.parent {
			passed[step.fix.Variant.Text] = true
		}
	}
	slices.SortStableFunc(partial, func(a, b *path) int { return cmp.Compare(a.detour, b.detour) })
	return slices.DeleteFunc(partial, func(p *path) bool {
		repeated := passed[p.fix.Variant.Text]
		passed[p.fix.Variant.Text] = true
		return repeated
	})
}
