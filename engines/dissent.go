package engines

import (
	"context"
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/patching/shrink"
)

// dissenter returns the best patch that passes the user's tests and that only one or two solutions stand against, if it
// agrees with them on most new inputs. It is for a search that has found no patch which agrees on all.
func (p *Program) dissenter(ctx context.Context, suite *testrun.Suite, trial *Trial) ([]Candidate, error) {
	const maxWeighed, chance = 8, 0.5
	file := p.subject.File
	smallest := smallBySize(file, suite.Dissenters())
	smallest = smallest[:min(len(smallest), maxWeighed)]
	if len(smallest) == 0 {
		return nil, nil
	}
	differing, err := suite.Disagreements(ctx, smallest)
	for err == nil && 2*slices.Min(differing) < trial.made {
		best := slices.Index(differing, slices.Min(differing))
		edits := smallest[best]
		var passes bool
		passes, err = suite.ConfirmGiven(ctx, edits.Apply(p.source.Text))
		if passes {
			c := p.candidate(AlphaRepair, rewrite.For(file).Summary(edits), chance, edits, 0)
			c.Source, c.Checked, c.Passes = Mutation, ByTests, trial.passingBut(differing[best])
			c.Confidence = Possible
			return []Candidate{c}, nil
		}
		differing[best] = trial.made
	}
	return nil, err
}

// smallBySize returns the distinct candidates that are not large, smallest first.
func smallBySize(file *syntax.File, candidates []analysis.Edits) (small []analysis.Edits) {
	bySize := map[int][]analysis.Edits{}
	for _, edits := range patch.Distinct(file, candidates, func(edits analysis.Edits) analysis.Edits { return edits }) {
		size := shrink.Size(file, edits)
		bySize[size] = append(bySize[size], edits)
	}
	for size := range int(largeShare*float64(len(file.Tokens))) + 1 {
		small = append(small, bySize[size]...)
	}
	return small
}

// passingBut is Passing, for a candidate that differs from the solutions on so many new inputs.
func (t *Trial) passingBut(differing int) string {
	if differing == 0 {
		return t.Passing()
	}
	return fmt.Sprintf("%s, but differs from the solutions on %d of %d new inputs, which the assignment may rule out",
		t.passingGiven(), differing, t.made)
}
