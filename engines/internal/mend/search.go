package mend

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"darn/analysis/syntax"
	"darn/engines/internal/verify"
)

const (
	maxAttempts = 14 // errors tackled, over all branches
	// extraAttempts may be spent on rivals once some repair builds.
	extraAttempts = 2
	// maxShrink bounds the tokens that a repair may lose. Enough deletion makes anything compile.
	maxShrink = 3
)

// Repair mends as many of a file's errors as could be.
type Repair struct {
	Text   string
	Titles []string // of its fixes, in order
	Score  float64  // the product of theirs
	Left   int      // errors
}

// path is a series of fixes.
type path struct {
	parent *path
	fix    Fix
	prior  float64
	// skipped counts the leading errors for which no fix was found.
	skipped int
	subject *verify.Subject // set when the path is first extended
}

// Repairs searches across a subject's errors, first ones first, and returns up to n repairs, best first.
// It tackles no further error after the deadline.
func Repairs(ctx context.Context, s *verify.Subject, n int, deadline time.Time) ([]Repair, error) {
	open := []*path{{fix: Fix{Outcome: verify.Outcome{Text: s.File.Text, Errors: s.Errors}}, prior: 1, subject: s}}
	var built, partial []*path
	seen := map[string]bool{}
	for left := maxAttempts; left > 0 && len(open) > 0; left-- {
		slices.SortStableFunc(open, func(a, b *path) int { return cmp.Compare(b.merit(), a.merit()) })
		p := open[0]
		if open = open[1:]; len(built) >= n && p.prior < built[n-1].prior {
			continue
		}
		longer, err := p.extend(ctx, n)
		if err != nil {
			return nil, err
		}
		for _, next := range longer {
			tokens := syntax.Texts(s.File.Language.Lex(next.fix.Text))
			key := strings.Join(tokens, " ")
			if next.skipped == p.skipped && seen[key] || len(s.File.Tokens)-len(tokens) > maxShrink {
				continue
			}
			if seen[key] = true; len(next.fix.Errors) == 0 {
				built, left = append(built, next), min(left, extraAttempts+1)
				continue
			}
			if open = append(open, next); next.skipped == p.skipped && next.sure() {
				partial = append(partial, next)
			}
		}
		slices.SortStableFunc(built, func(a, b *path) int { return cmp.Compare(b.prior, a.prior) })
		if time.Now().After(deadline) {
			break
		}
	}
	if len(built) == 0 {
		built = furthest(partial)
	}
	var repairs []Repair
	for _, p := range built[:min(len(built), n)] {
		repairs = append(repairs, p.repair())
	}
	return repairs, nil
}

// furthest orders partial repairs, and leaves out those that a better one goes on from.
func furthest(partial []*path) []*path {
	slices.SortStableFunc(partial, func(a, b *path) int { return cmp.Compare(b.merit(), a.merit()) })
	var kept []*path
	passed := map[string]bool{}
	for _, p := range partial {
		if !passed[p.fix.Text] {
			kept = append(kept, p)
		}
		for step := p; step != nil; step = step.parent {
			passed[step.fix.Text] = true
		}
	}
	return kept
}

func (p *path) merit() float64 {
	const skipPenalty = 4 // a path that gave up on an error is unlikely to build
	return merit(p.prior, p.fix.Errors) - skipPenalty*float64(p.skipped)
}

// extend tackles the first error that has not been given up on.
func (p *path) extend(ctx context.Context, n int) (longer []*path, err error) {
	if p.subject == nil {
		if p.subject, err = p.parent.subject.Next(p.fix.Outcome); err != nil {
			return nil, err
		}
	}
	errs := p.subject.Errors
	fixes, err := attempt(ctx, p.subject, errs[p.skipped], n)
	for _, fix := range fixes {
		longer = append(longer, &path{parent: p, fix: fix, prior: p.prior * fix.prior, skipped: min(p.skipped, max(len(fix.Errors)-1, 0))})
	}
	if !slices.ContainsFunc(fixes, func(f Fix) bool { return f.sure }) && p.skipped+1 < len(errs) {
		onward := *p
		onward.skipped++
		longer = append(longer, &onward)
	}
	return longer, err
}

func (p *path) sure() bool { return p.parent == nil || p.fix.sure && p.parent.sure() }

func (p *path) repair() Repair {
	r := Repair{Text: p.fix.Text, Score: 1, Left: len(p.fix.Errors)}
	for step := p; step.parent != nil; step = step.parent {
		r.Titles, r.Score = append(r.Titles, step.fix.Title), r.Score*step.fix.Score
	}
	slices.Reverse(r.Titles)
	return r
}
