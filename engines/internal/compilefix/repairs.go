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

// Repair is a series of fixes, as one patch. Its title joins theirs.
type Repair struct {
	patch.Patch
	Text  string  // the program that it gives
	Score float64 // the product of the fixes' scores
	Left  int     // how many errors that program has
	// Confidence is that of the weakest fix.
	Confidence Confidence
}

// combine makes one repair of fixes that were made in turn. It has the origin of the first.
func combine(original *verify.Subject, fixes []Fix) Repair {
	r := Repair{Text: original.File.Text, Score: 1, Left: len(original.Errors)}
	r.Prior = 1
	r.Confidence = leastConfidence(fixes)
	var titles []string
	for _, f := range fixes {
		titles = append(titles, f.Title)
		r.Prior *= f.Prior
		r.Score *= f.Score
		r.Text = f.Variant.Text
		r.Left = len(f.Variant.Errors)
	}
	if len(fixes) > 0 {
		r.Origin = fixes[0].Origin
	}
	r.Title = strings.Join(titles, "; ")
	r.Edits = analysis.Between(original.File.Text, r.Text)
	return r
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
func (r Repairer) Repairs(ctx context.Context, s *verify.Subject, n int, deadline time.Time) ([]Repair, error) {
	open := []*path{{fix: Fix{Variant: verify.Variant{Text: s.File.Text, Errors: s.Errors}}, prior: 1, subject: s}}
	var built, partial []*path
	seen := map[string]bool{}
	for left := maxAttempts; left > 0 && len(open) > 0; left-- {
		slices.SortStableFunc(open, func(a, b *path) int { return cmp.Compare(b.merit(), a.merit()) })
		p := open[0]
		open = open[1:]
		if len(built) >= n && p.prior < built[n-1].prior {
			continue
		}
		longer, err := p.extend(ctx, r, n)
		if err != nil {
			return nil, err
		}
		for _, next := range longer {
			key := fmt.Sprint(next.skipped, next.key)
			if seen[key] || next.shrink > maxShrink {
				continue
			}
			seen[key] = true
			if len(next.fix.Variant.Errors) == 0 {
				built = append(built, next)
				left = min(left, extraAttempts+1)
				continue
			}
			open = append(open, next)
			if next.parent == p && next.sure() {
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
	slices.SortStableFunc(built, guessesLast)
	var repairs []Repair
	for _, p := range built[:min(len(built), n)] {
		repairs = append(repairs, combine(s, p.fixes()))
	}
	return repairs, nil
}

// guessesLast orders the paths that have a guess in them after those that have none.
func guessesLast(a, b *path) int {
	return cmp.Compare(min(leastConfidence(b.fixes()), Possible), min(leastConfidence(a.fixes()), Possible))
}

// furthest orders partial repairs, and leaves out those that a better one goes on from.
func furthest(partial []*path) []*path {
	slices.SortStableFunc(partial, func(a, b *path) int { return cmp.Compare(b.merit(), a.merit()) })
	var kept []*path
	passed := map[string]bool{}
	for _, p := range partial {
		if !passed[p.fix.Variant.Text] {
			kept = append(kept, p)
		}
		for step := p; step != nil; step = step.parent {
			passed[step.fix.Variant.Text] = true
		}
	}
	return kept
}

func (p *path) merit() float64 {
	const skipPenalty = 4 // a path that gave up on an error is unlikely to build
	return merit(p.prior, p.fix.Variant.Errors) - skipPenalty*float64(p.skipped)
}

// extend tackles the first error that has not been given up on.
func (p *path) extend(ctx context.Context, r Repairer, n int) (longer []*path, err error) {
	if p.subject == nil {
		p.subject, err = p.parent.subject.Next(p.fix.Variant)
		if err != nil {
			return nil, err
		}
	}
	file := p.subject.File
	fixes, err := r.attempt(ctx, p.subject, p.skipped, n)
	for _, fix := range fixes {
		longer = append(longer, &path{
			parent:  p,
			fix:     fix,
			prior:   p.prior * fix.Prior * anotherSlip,
			skipped: min(p.skipped, max(len(fix.Variant.Errors)-1, 0)),
			shrink:  p.shrink + shrinkage(file, fix.Edits),
			key:     patch.Fingerprint(file, fix.Edits),
		})
	}
	if !slices.ContainsFunc(fixes, func(f Fix) bool { return f.sure }) && p.skipped+1 < len(p.subject.Errors) {
		onward := *p
		onward.skipped++
		longer = append(longer, &onward)
	}
	return longer, err
}

// shrinkage counts the tokens that edits lose. It leaves out an include, whose loss the compiler would notice.
func shrinkage(file *syntax.File, edits analysis.Edits) (tokens int) {
	for _, edit := range edits {
		if old := file.Text[edit.Start:edit.End]; !strings.Contains(old, "include") {
			tokens += words(file.Language.Lex(old)) - words(file.Language.Lex(edit.Text))
		}
	}
	return tokens
}

// words counts tokens, but not the pasted characters that have no place in code.
func words(tokens []syntax.Token) int {
	isPasted := func(t syntax.Token) bool { return t.Kind == syntax.Punctuation && t.Text[0] >= utf8.RuneSelf }
	return len(slices.DeleteFunc(tokens, isPasted))
}

func (p *path) sure() bool { return p.parent == nil || p.fix.sure && p.parent.sure() }

// fixes returns the path's fixes, in the order in which they were made.
func (p *path) fixes() []Fix {
	if p.parent == nil {
		return nil
	}
	return append(p.parent.fixes(), p.fix)
}
