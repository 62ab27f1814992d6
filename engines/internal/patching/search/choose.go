package search

import (
	"cmp"
	"context"
	"slices"

	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/appt"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// Describe lays out passes for APPT, a line at a time, in the order of each line's first.
func Describe(m *models.Model, passes []Pass) (results []alpharepair.Result) {
	const maxLines = 5 // each may need a context of its own
	var sites []*mutation.Site
	drafts := map[*mutation.Site][]mutation.Draft{}
	for _, p := range passes {
		if drafts[p.Site] == nil {
			sites = append(sites, p.Site)
		}
		drafts[p.Site] = append(drafts[p.Site], p.Draft)
	}
	for _, site := range sites[:min(len(sites), maxLines)] {
		results = append(results, alpharepair.Describe(m, site, drafts[site]))
	}
	return results
}

// Choose has APPT order the passes, if there is a model and a choice. Each one's odds become its share of the chance.
func Choose(ctx context.Context, m *models.Model, weights []float64, passes []Pass) ([]Pass, error) {
	if m != nil && len(passes) > 1 {
		results := Describe(m, passes)
		passes = nil
		for _, r := range results {
			scores, err := appt.Score(ctx, m, r)
			if err != nil {
				return nil, err
			}
			for i, p := range r.Patches {
				passes = append(passes, Pass{r.Site, p.Draft, weights[r.Site.Index] * scores[i]})
			}
		}
	}
	slices.SortStableFunc(passes, func(a, b Pass) int { return cmp.Compare(b.Odds, a.Odds) })
	shares := make([]float64, len(passes))
	for i, p := range passes {
		shares[i] = p.Odds
	}
	normalise(shares)
	for i := range passes {
		passes[i].Odds = shares[i]
	}
	return passes, nil
}
