// Package macer proposes fixes for a compile error (Chhatbar, Ahmed and Kar, 2020). It abstracts the lines
// near the error, ranks the repair classes mined from students' fixes, locates where each applies, applies
// it, and turns abstract tokens back into names. It does not run the compiler; package compilefix checks what
// it proposes. Each language has its own weights.
package macer

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/rewrite"
)

const (
	repairsPerLine = 48
	hopeless       = 1e-6 // a less likely proposal is dropped
	maxLineTokens  = 200  // a longer line is data, and has too many places to try
)

// Proposal is an unchecked fix.
type Proposal struct {
	// Probability is that of being the author's own fix. Those for one error add up to nearly 1.
	Probability float64

	site    *site
	repair  rankedRepair
	changes []rewrite.Change
	// abstract and recency describe the inserted tokens, in order.
	abstract []string
	recency  int
	placing  placing
}

// Edits returns the fix as edits of the file.
func (p Proposal) Edits() analysis.Edits { return p.site.writer.Edits(p.site.tokens, p.changes) }

// Repair names the proposal's repair, as in "INVALID → VAR:int".
func (p Proposal) Repair() string { return p.repair.Name }

// Title says what the fix does.
func (p Proposal) Title() string { return p.site.writer.Title(p.site.tokens, p.changes) }

// Propose returns fixes for one of a file's errors, likeliest first.
func (w *Weights) Propose(file *syntax.File, e compiler.Error) []Proposal {
	proposals := w.generate(file, e)
	if len(proposals) == 0 {
		return nil
	}
	descriptions := make([]learned.Description, len(proposals))
	for i, p := range proposals {
		descriptions[i] = w.describe(p)
	}
	probabilities := w.Ranker.Probabilities(descriptions)
	// Different changes can give the same line, as with either of two brackets.
	var merged []Proposal
	indexes, largest := map[string]int{}, map[string]float64{}
	for i, p := range proposals {
		own := probabilities[i]
		if own < hopeless {
			continue
		}
		key := p.outcome()
		j, seen := indexes[key]
		if !seen {
			j, indexes[key], merged = len(merged), len(merged), append(merged, p)
		}
		if p.Probability = merged[j].Probability + own; own > largest[key] {
			merged[j], largest[key] = p, own
		}
		merged[j].Probability = p.Probability
	}
	slices.SortStableFunc(merged, func(a, b Proposal) int { return cmp.Compare(b.Probability, a.Probability) })
	return merged
}

// outcome is equal for proposals that give the same program.
func (p Proposal) outcome() string {
	var text strings.Builder
	for _, s := range p.site.scene.sites {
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

func (w *Weights) generate(file *syntax.File, e compiler.Error) []Proposal {
	var proposals []Proposal
	for _, s := range newScene(file, e).sites {
		x := w.encode(s.features())
		used := 0
		for _, r := range w.rankRepairs(x, s.scene.id) {
			placings := s.place(r.repair, w.profile(r, x))
			for _, p := range placings {
				proposals = append(proposals, s.concretise(r, p)...)
			}
			if len(placings) > 0 {
				if used++; used == repairsPerLine {
					break
				}
			}
		}
	}
	return proposals
}
