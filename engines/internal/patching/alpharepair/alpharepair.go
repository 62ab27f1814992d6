// Package alpharepair writes patches for one line by cloze, with no repair training (Xia and Zhang, 2022).
// It shows the backbone the line as a comment, masks parts of it, fills the masks by beam search, and
// reranks the results with the code that follows. It does not know which line is faulty, or how a patch
// is checked.
//
// The backbone reads left to right, so a fill is generated from the mask's prefix and then rejoined to
// its suffix. A mask of one token has few fills, so package mutation lists them and the backbone chooses.
package alpharepair

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// The search narrows in stages, each dearer for a candidate than the last. Tweaks and fills have separate
// quotas, since their scores do not compare until APPT has seen them.
const (
	tweaksRead, tweaksChecked, tweaksKept = 64, 28, 22
	fillsChecked, fillsKept               = 18, 12
	// trust is the weight of the backbone's opinion of a tweak, beside the tweak's own chance. Shown the line as a
	// comment, the backbone mostly copies it, so its log-probabilities overstate what a change costs.
	trust = 0.3
)

// Patch is a candidate for one line.
type Patch struct {
	mutation.Draft
	// Before and After are the tokens that the backbone read after the shared context, without the patch
	// and with it. Both end in the same following code, which is Following tokens long.
	Before, After []int32
	Following     int
}

// Result holds a line's patches.
type Result struct {
	Site    *mutation.Site
	Context []int32 // the code before the line
	Patches []Patch
}

// Check reports which of several patches are sound.
type Check func(context.Context, []analysis.Edits) ([]bool, error)

// Scored is a draft with a log-probability, or something on that scale.
type Scored struct {
	mutation.Draft
	Score float64
}

// Propose writes patches at a site. As the deadline nears it narrows the search, and returns what it has finished.
func Propose(ctx context.Context, m *models.Model, site *mutation.Site, check Check, deadline time.Time) (Result, error) {
	if len(site.Line.Tokens) > mutation.MaxLineTokens {
		return Result{}, nil
	}
	start := time.Now()
	until := func(share float64) time.Time { return start.Add(time.Duration(share * float64(deadline.Sub(start)))) }
	fills, err := Fills(ctx, m, site, Beam{Width: 20, Steps: 7}, until(0.4))
	if err != nil {
		return Result{}, err
	}
	all := site.Tweaks()
	tweaks, err := newPrompt(m, site, true).choose(ctx, all[:min(len(all), tweaksRead)], until(0.6))
	if err != nil {
		return Result{}, err
	}
	chances := map[mutation.Key]float64{}
	for _, d := range all {
		chances[site.Key(d)] = d.Chance
	}
	tweaks = best(tweaks, tweaksChecked)
	fills = best(slices.DeleteFunc(fills, func(f Scored) bool {
		return slices.ContainsFunc(tweaks, func(t Scored) bool { return site.Key(t.Draft) == site.Key(f.Draft) })
	}), fillsChecked)

	var edits []analysis.Edits
	for _, d := range slices.Concat(tweaks, fills) {
		edits = append(edits, site.Edits(d.Draft))
	}
	sound, err := check(ctx, edits)
	if err != nil {
		return Result{}, err
	}
	var kept []mutation.Draft
	keep := func(from []Scored, sound []bool, quota int) {
		for i, d := range from {
			if d.Chance = chances[site.Key(d.Draft)]; sound[i] && quota > 0 {
				kept, quota = append(kept, d.Draft), quota-1
			}
		}
	}
	keep(tweaks, sound, tweaksKept)
	keep(fills, sound[len(tweaks):], fillsKept)
	return Describe(m, site, kept), nil
}

// Describe lays out drafts for the backbone to read with the code that follows them.
func Describe(m *models.Model, site *mutation.Site, drafts []mutation.Draft) Result {
	p := newPrompt(m, site, true)
	result := Result{Site: site, Context: p.context}
	for _, d := range drafts {
		result.Patches = append(result.Patches, p.patch(d))
	}
	return result
}

// choose has the backbone read each tweak, and the token after it. It returns those that there was time for.
func (p prompt) choose(ctx context.Context, tweaks []mutation.Draft, until time.Time) (scored []Scored, err error) {
	for chunk := range slices.Chunk(tweaks, 32) {
		tree := models.Tree{Prefix: p.context}
		var heads []int
		for _, d := range chunk {
			patch := p.patch(d)
			head, tail := feature.Shared(patch.Before, patch.After)
			tree.Branches, heads = append(tree.Branches, patch.After[:len(patch.After)-max(tail-1, 0)]), append(heads, head)
		}
		readings, err := p.model.Read(ctx, tree)
		if err != nil {
			return nil, err
		}
		for i, d := range chunk {
			scored = append(scored, Scored{d, math.Log(d.Chance) + trust*models.LogProb(readings[i].Steps[heads[i]:])})
		}
		if time.Now().After(until) {
			break
		}
	}
	return scored, nil
}

func best(drafts []Scored, n int) []Scored {
	slices.SortFunc(drafts, func(a, b Scored) int {
		if c := cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Side, b.Side), a.Depth-b.Depth); c != 0 {
			return c
		}
		return slices.Compare(syntax.Texts(a.Tokens), syntax.Texts(b.Tokens))
	})
	return drafts[:min(len(drafts), n)]
}
