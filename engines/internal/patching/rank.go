package patching

import (
	"context"
	"slices"

	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/appt"
)

// Judge returns what APPT needs in order to judge patches of File.Code[line].
func (p Patcher) Judge(line int) appt.Judge {
	return appt.Judge{Model: p.Model, Language: p.Features, Site: p.Mutator.Lines.Site(line)}
}

// ByLine groups patches of one line each by that line, in the order of each line's first patch. It keeps only the
// first few lines, since the model may have to read a context of its own for each.
func ByLine(patches []patch.Patch) (groups [][]patch.Patch) {
	const maxLines = 5
	for _, p := range patches {
		if p.Line == nil {
			continue
		}
		i := slices.IndexFunc(groups, func(group []patch.Patch) bool { return group[0].Line.Index == p.Line.Index })
		if i >= 0 {
			groups[i] = append(groups[i], p)
		} else if len(groups) < maxLines {
			groups = append(groups, []patch.Patch{p})
		}
	}
	return groups
}

// Rank orders the patches that passed the tests, and makes each prior its share of the chance. If there is a model
// and a choice, APPT's score and the line's weight take the place of the search's prior.
func (p Patcher) Rank(ctx context.Context, passes []patch.Patch, weights []float64) ([]patch.Patch, error) {
	ranked := slices.Clone(passes)
	if p.Model != nil && len(passes) > 1 {
		ranked = slices.DeleteFunc(ranked, func(p patch.Patch) bool { return p.Line != nil })
		for _, group := range ByLine(passes) {
			line := group[0].Line.Index
			judged, err := p.Judge(line).Rank(ctx, group)
			if err != nil {
				return nil, err
			}
			for _, pass := range judged {
				pass.Prior *= weights[line]
				ranked = append(ranked, pass)
			}
		}
	}
	patch.Sort(ranked)
	shares := make([]float64, len(ranked))
	for i, pass := range ranked {
		shares[i] = pass.Prior
	}
	feature.Normalise(shares)
	for i, share := range shares {
		ranked[i].Prior = share
	}
	return ranked, nil
}
