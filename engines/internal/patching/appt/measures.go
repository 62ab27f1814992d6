package appt

import (
	"math"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// The paper's classifier sees only states. A few hundred bugs cannot teach it to count from those, so a
// second one is told how likely the patch is and what kind of change it makes, and their votes are added.

// likelihoods comes first. Its first value is the gain in log-probability, and its second the tweak's log-chance.
func likelihoods(before, after []models.Step, p alpharepair.Patch) []float32 {
	const leastChance = 1e-5
	head, tail := feature.Shared(p.Before, p.After)
	part := func(steps []models.Step, from, to int) float64 { return models.LogProb(steps[from:max(from, to)]) }
	following := min(p.Following, tail)
	old, fresh := part(before, head, len(before)-tail), part(after, head, len(after)-tail)
	gain := func(from, to int) float64 {
		return part(after, len(after)-from, len(after)-to) - part(before, len(before)-from, len(before)-to)
	}
	var doubt float32
	if head < len(after) {
		doubt = after[head].Entropy
	}
	return []float32{
		float32(fresh-old+gain(tail, 0)) / 10, float32(math.Log(p.Chance+leastChance)) / 5, feature.Flag(p.Chance == 0),
		float32(fresh) / 10, feature.Log(old), feature.Log(gain(tail, following)),
		feature.Log(gain(following, 0)), float32(part(after, head, min(head+1, len(after)))) / 10, doubt,
	}
}

func shape(site *mutation.Site, d mutation.Draft) []float32 {
	var old []syntax.Token
	if d.Side == mutation.Instead {
		old = site.Line.Tokens
	}
	fresh := syntax.Texts(d.Tokens)
	hunks := analysis.Diff(syntax.Texts(old), fresh)
	var deleted, inserted []syntax.Token
	for _, h := range hunks {
		deleted, inserted = append(deleted, old[h.Old.Start:h.Old.End]...), append(inserted, d.Tokens[h.New.Start:h.New.End]...)
	}
	novel := 0
	for i := 0; i+3 <= len(fresh); i++ {
		if site.Count(fresh[i:i+3]...) == 0 {
			novel++
		}
	}
	return slices.Concat([]float32{
		feature.Flag(len(old) == 0), feature.Flag(len(fresh) == 0), feature.Log(len(hunks)), feature.Log(len(site.Line.Tokens)),
		feature.Log(len(deleted)), feature.Log(len(inserted)), feature.Flag(len(deleted) == 1 && len(inserted) == 1),
		feature.Flag(site.Copies(d.Tokens) > 0), feature.Log(novel), feature.Flag(site.File.Language == syntax.C),
	}, contents(deleted), contents(inserted))
}

// families sorts tokens by the part that they play.
var families = []string{"< > <= >=", "== !=", "&& || and or", "+ -", "= += -= *= /=", "( ) [ ]"}

// contents flags the kinds and families that tokens belong to.
func contents(tokens []syntax.Token) []float32 {
	const kinds = int(syntax.Char) + 1
	row := make([]float32, kinds+len(families))
	for _, t := range tokens {
		row[t.Kind] = 1
		if i := slices.IndexFunc(families, func(f string) bool { return slices.Contains(strings.Fields(f), t.Text) }); i >= 0 {
			row[kinds+i] = 1
		}
	}
	return row
}
