package compilefix

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/verify"
)

const (
	maxAttempts = 14 // errors tackled, over all branches
	// extraAttempts may be spent on rivals once some repair builds.
	extraAttempts = 2
	// maxShrink bounds the tokens that a repair may lose. Enough deletion makes anything compile.
	maxShrink = 3
	// anotherSlip is the price of each step, so that one mistake is a better explanation than two.
	anotherSlip = 0.25
)

// Repair mends as many of a file's errors as could be.
type Repair struct {
	Text   string
	Titles []string // of its fixes, in order
	Source string   // of the first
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
	shrink  int             // tokens lost, less those gained
	key     string          // equal for paths that have come to the same program
	subject *verify.Subject // set when the path is first extended
}

// Repairs searches across a subject's errors, first ones first, and returns up to n repairs, best first.
// It tackles no further error after the deadline.
func (m Mender) Repairs(ctx context.Context, s *verify.Subject, n int, deadline time.Time) ([]Repair, error) {
	open := []*path{{fix: Fix{Variant: verify.Variant{Text: s.File.Text, Errors: s.Errors}}, prior: 1, subject: s}}
	var built, partial []*path
	seen := map[string]bool{}
	for left := maxAttempts; left > 0 && len(open) > 0; left-- {
		slices.SortStableFunc(open, func(a, b *path) int { return cmp.Compare(b.merit(), a.merit()) })
		p := open[0]
		if open = open[1:]; len(built) >= n && p.prior < built[n-1].prior {
			continue
		}
		longer, err := p.extend(ctx, m, n)
		if err != nil {
			return nil, err
		}
		for _, next := range longer {
			key := fmt.Sprint(next.skipped, next.key)
			if seen[key] || next.shrink > maxShrink {
				continue
			}
			if seen[key] = true; len(next.fix.Errors) == 0 {
				built, left = append(built, next), min(left, extraAttempts+1)
				continue
			}
			if open = append(open, next); next.parent == p && next.sure() {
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
func (p *path) extend(ctx context.Context, m Mender, n int) (longer []*path, err error) {
	if p.subject == nil {
		if p.subject, err = p.parent.subject.Next(p.fix.Variant); err != nil {
			return nil, err
		}
	}
	file, errs := p.subject.File, p.subject.Errors
	fixes, err := m.attempt(ctx, p.subject, p.skipped, n)
	for _, fix := range fixes {
		next := &path{parent: p, fix: fix, prior: p.prior * fix.prior * anotherSlip, key: patch.Fingerprint(file, fix.Edits)}
		next.skipped, next.shrink = min(p.skipped, max(len(fix.Errors)-1, 0)), p.shrink+shrinkage(file, fix.Edits)
		longer = append(longer, next)
	}
	if !slices.ContainsFunc(fixes, func(f Fix) bool { return f.sure }) && p.skipped+1 < len(errs) {
		onward := *p
		onward.skipped++
		longer = append(longer, &onward)
	}
	return longer, err
}

// shrinkage leaves out an include, whose loss the compiler would notice.
func shrinkage(file *syntax.File, edits analysis.Edits) (tokens int) {
	for _, edit := range edits {
		if old := file.Text[edit.Start:edit.End]; !strings.Contains(old, "include") {
			tokens += words(file.Language.Lex(old)) - words(file.Language.Lex(edit.Text))
		}
	}
	return tokens
}

// words does not count pasted characters that have no place in code.
func words(tokens []syntax.Token) int {
	return len(slices.DeleteFunc(tokens, func(t syntax.Token) bool { return t.Kind == syntax.Punctuation && t.Text[0] >= utf8.RuneSelf }))
}

func (p *path) sure() bool { return p.parent == nil || p.fix.sure && p.parent.sure() }

func (p *path) repair() Repair {
	r := Repair{Text: p.fix.Text, Score: 1, Left: len(p.fix.Errors)}
	for step := p; step.parent != nil; step = step.parent {
		r.Titles, r.Score, r.Source = append(r.Titles, step.fix.Title), r.Score*step.fix.Score, step.fix.Source
	}
	slices.Reverse(r.Titles)
	return r
}
