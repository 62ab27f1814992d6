// Package patching joins the generators, the ranker and the validators of patches, which do not know each other.
// Package engines and the lab both use it, so that training sees the patches that users get. It does not know which
// line is faulty, or what a course allows.
package patching

import (
	"context"
	"slices"
	"time"

	"darn/analysis"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/restructure"
	"darn/models"
)

// Patcher patches one program. It is not safe for concurrent use.
type Patcher struct {
	Mutator  *mutation.Mutator
	Fills    alpharepair.Language
	Features feature.Language
	// Restructuring serves only a search with tests.
	Restructuring restructure.Language
	// Model writes and ranks patches. Without it, only Search and Rank work, and with mutations alone.
	Model *models.Model
	// Compiles reports which of several changes bring no new error.
	Compiles func(context.Context, []analysis.Edits) ([]bool, error)
}

// Propose narrows its patches in stages, each dearer for a patch than the last. Mutations and fills have separate
// quotas, since their priors do not compare until APPT has seen them.
const (
	mutationsRead     = 64
	mutationsCompiled = 28
	mutationsKept     = 22
	fillsCompiled     = 18
	fillsKept         = 12

	// These are the shares of the time by which the fills must be written, and the mutations read.
	fillsDeadline     = 0.4
	mutationsDeadline = 0.6
)

// Propose returns patches of File.Code[line] that compile: mutations, and then fills. As the deadline nears it
// narrows its search, and returns what it has finished.
func (p Patcher) Propose(ctx context.Context, line int, deadline time.Time) ([]patch.Patch, error) {
	s := p.Mutator.Site(line)
	if s.TooLong() {
		return nil, nil
	}
	start := time.Now()
	until := func(share float64) time.Time { return start.Add(time.Duration(share * float64(deadline.Sub(start)))) }

	beam := alpharepair.Beam{Width: 20, Steps: 7}
	fills, err := alpharepair.Fills(ctx, p.Model.Writer(), p.Fills, s.Site, beam, until(fillsDeadline))
	if err != nil {
		return nil, err
	}
	listed := s.Patches(s.Mutations())
	mutations, err := alpharepair.Rerank(ctx, p.Model, s.Site, first(listed, mutationsRead), until(mutationsDeadline))
	if err != nil {
		return nil, err
	}
	mutations = first(mutations, mutationsCompiled)
	fills = first(p.newFills(fills, mutations, listed), fillsCompiled)

	compiles, err := p.Compiles(ctx, p.Mutator.Lines.EditsOf(slices.Concat(mutations, fills)))
	if err != nil {
		return nil, err
	}
	fills = first(those(fills, compiles[len(mutations):]), fillsKept)
	mutations = first(those(mutations, compiles), mutationsKept)
	return p.finish(slices.Concat(mutations, fills)), nil
}

// finish gives patches their edits and titles, in place.
func (p Patcher) finish(patches []patch.Patch) []patch.Patch {
	for i := range patches {
		patches[i] = p.Mutator.Lines.Finish(patches[i])
	}
	return patches
}

// newFills drops the fills that are among the chosen mutations. One that is the same as another listed mutation
// is given that mutation's chance, which APPT reads.
func (p Patcher) newFills(fills, chosen, listed []patch.Patch) (kept []patch.Patch) {
	file := p.Mutator.File
	isChosen := map[patch.Key]bool{}
	for _, m := range chosen {
		isChosen[m.Key(file)] = true
	}
	chances := map[patch.Key]float64{}
	for _, m := range listed {
		chances[m.Key(file)] = m.Line.MutationChance
	}
	for _, fill := range fills {
		key := fill.Key(file)
		if !isChosen[key] {
			fill.Line.MutationChance = chances[key]
			kept = append(kept, fill)
		}
	}
	return kept
}

func first(patches []patch.Patch, n int) []patch.Patch { return patches[:min(len(patches), n)] }

// those returns the patches whose flag is set.
func those(patches []patch.Patch, flags []bool) (kept []patch.Patch) {
	for i, p := range patches {
		if flags[i] {
			kept = append(kept, p)
		}
	}
	return kept
}
