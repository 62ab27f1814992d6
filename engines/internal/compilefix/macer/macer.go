// Package macer proposes fixes for a compile error (Chhatbar, Ahmed and Kar, 2020). It abstracts the lines
// near the error, ranks the repair classes mined from students' fixes, locates where each applies, applies
// it, and turns abstract tokens back into names. It does not run the compiler; package compilefix checks what
// it proposes. Each language has its own weights.
package macer

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
)

const (
	repairsPerLine = 48
	hopeless       = 1e-6 // a less likely candidate is dropped
	maxLineTokens  = 200  // a longer line is data, and has too many places to try
)

// Generator is MACER's name in a patch's origin.
const Generator = "macer"

// candidate is a repair at one place, with real names in it. Thousands are ranked, and few become patches.
type candidate struct {
	site    *site
	repair  rankedRepair
	changes []rewrite.Change
	// abstract and recency describe the inserted tokens, in order.
	abstract []string
	recency  int
	placing  placing
}

// Propose returns up to n fixes for one of a file's errors, likeliest first. The priors of all that there are add up
// to nearly 1. A fix's rule names its repair, as in "INVALID → VAR:int".
func (w *Weights) Propose(language Language, file *syntax.File, e compiler.Error, n int) []patch.Patch {
	candidates := w.generate(language, file, e)
	if len(candidates) == 0 {
		return nil
	}
	descriptions := make([]learned.Description, len(candidates))
	for i, p := range candidates {
		descriptions[i] = w.describe(p)
	}
	groups := groupByOutcome(candidates, w.Ranker.Probabilities(descriptions))
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.total, a.total) })
	var patches []patch.Patch
	for _, g := range groups[:min(len(groups), n)] {
		s := g.best.site
		patches = append(patches, patch.Patch{
			Edits:  s.writer.Edits(s.tokens, g.best.changes),
			Title:  s.writer.Title(s.tokens, g.best.changes),
			Origin: patch.Origin{Generator: Generator, Rule: g.best.repair.Name},
			Prior:  g.total,
		})
	}
	return patches
}

// group is the candidates that give the same lines, as when either of two brackets is removed.
type group struct {
	best    candidate
	highest float64 // the best one's probability
	total   float64
}

func groupByOutcome(candidates []candidate, probabilities []float64) (groups []*group) {
	byOutcome := map[string]*group{}
	for i, p := range candidates {
		probability := probabilities[i]
		if probability < hopeless {
			continue
		}
		key := p.outcome()
		g := byOutcome[key]
		if g == nil {
			g = &group{}
			byOutcome[key] = g
			groups = append(groups, g)
		}
		g.total += probability
		if probability > g.highest {
			g.best = p
			g.highest = probability
		}
	}
	return groups
}

// outcome is equal for candidates that leave the same pieces on the lines near the error. It ignores the text of
// strings, as the weights do, and needs no edits to be written.
func (p candidate) outcome() string {
	var text strings.Builder
	for _, s := range p.site.near.sites {
		tokens := s.tokens
		if s == p.site {
			tokens = rewrite.Result(tokens, p.changes)
		}
		for _, t := range tokens {
			text.WriteString(t.Text)
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func (w *Weights) generate(language Language, file *syntax.File, e compiler.Error) []candidate {
	var candidates []candidate
	for _, s := range language.surroundingsOf(file, e).sites {
		x := w.encode(s.features())
		used := 0
		for _, r := range w.rankRepairs(x, s.near.id) {
			placings := s.place(r.repair, w.profile(r, x))
			for _, p := range placings {
				candidates = append(candidates, s.concretise(r, p)...)
			}
			if len(placings) > 0 {
				used++
			}
			if used == repairsPerLine {
				break
			}
		}
	}
	return candidates
}
