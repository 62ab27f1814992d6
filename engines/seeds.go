package engines

import (
	"context"
	"slices"

	"darn/analysis"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
)

// seedsOf returns the marks' patches, for a search to go on from: each alone, and perhaps all of them together.
func (p *Program) seedsOf(ctx context.Context, marks []Mark, together bool) (seeds []patch.Patch, err error) {
	const riskShare, togetherChance = 0.1, 0.7
	for _, m := range marks {
		for _, c := range m.Patches {
			if m.Kind == Risk {
				c.Score *= riskShare
			}
			seeds = append(seeds, c.asPatch())
		}
	}
	if !together {
		return seeds, nil
	}
	edits, err := p.mendMarks(ctx, marks)
	if len(edits) > 0 {
		title := rewrite.For(p.subject.File).Summary(edits)
		seeds = append(seeds, p.candidate(Evidence, title, togetherChance, edits, 0).asPatch())
	}
	return seeds, err
}

// mendMarks returns edits that make the best patch of each mistake, and then of any marks that those bring to light.
func (p *Program) mendMarks(ctx context.Context, marks []Mark) (made analysis.Edits, err error) {
	const rounds = 3
	current := p
	for range rounds {
		var edits analysis.Edits
		for _, m := range marks {
			if m.Kind == Risk || len(m.Patches) == 0 {
				continue
			}
			if _, isApart := m.Patches[0].Edits.After(edits); isApart {
				edits = append(edits, m.Patches[0].Edits...)
			}
		}
		if len(edits) == 0 {
			break
		}
		slices.SortFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
		made = made.Then(current.source.Text, edits)
		current, err = p.edited(ctx, made)
		if err == nil {
			marks, err = current.unrestricted().Marks(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return made, nil
}

func (c Candidate) asPatch() patch.Patch {
	return patch.Patch{Edits: c.Edits, Title: c.Title, Origin: patch.Origin{Generator: c.Source}, Prior: c.Score}
}
