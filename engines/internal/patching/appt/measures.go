package appt

import (
	"math"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/prompt"
	"darn/models"
)

// The paper's classifier sees only states. A few hundred bugs cannot teach it to count from those, so a
// second one is told how likely the patch is and what kind of change it makes, and their votes are added.

// likelihoods starts a patch's row. Training relies on the first value being the gain in log-probability, and the
// second the mutation's log-chance.
func likelihoods(pair prompt.Pair, before, after []models.Step, mutationChance float64) []float32 {
	const leastChance = 1e-5
	head, tail := feature.Shared(pair.Before, pair.After)
	following := min(pair.Following, tail)
	logProb := func(steps []models.Step, from, to int) float64 { return models.LogProb(steps[from:max(from, to)]) }
	// gain is how much likelier the patch makes some of the shared tail. It counts tokens back from the end.
	gain := func(from, to int) float64 {
		return logProb(after, len(after)-from, len(after)-to) - logProb(before, len(before)-from, len(before)-to)
	}
	removed := logProb(before, head, len(before)-tail)
	added := logProb(after, head, len(after)-tail)
	var firstChanged models.Step
	if head < len(after) {
		firstChanged = after[head]
	}
	return []float32{
		float32(added-removed+gain(tail, 0)) / 10,
		float32(math.Log(mutationChance+leastChance)) / 5,
		feature.Flag(mutationChance == 0),
		float32(added) / 10,
		feature.Log(removed),
		feature.Log(gain(tail, following)), // on the rest of the line
		feature.Log(gain(following, 0)),    // on the code after the line
		firstChanged.LogProb / 10,
		firstChanged.Entropy,
	}
}

// shape describes the kind of change that a patch makes, and how like the rest of the program its line is.
func (j Judge) shape(line *patch.Line) []float32 {
	var old []syntax.Token
	if line.Side == patch.Instead {
		old = j.Site.Line.Tokens
	}
	fresh := syntax.Texts(line.Tokens)
	hunks := analysis.Diff(syntax.Texts(old), fresh)
	var deleted, inserted []syntax.Token
	for _, h := range hunks {
		deleted = append(deleted, old[h.Old.Start:h.Old.End]...)
		inserted = append(inserted, line.Tokens[h.New.Start:h.New.End]...)
	}
	novelRuns := 0
	for i := 0; i+3 <= len(fresh); i++ {
		if j.Site.Count(fresh[i:i+3]...) == 0 {
			novelRuns++
		}
	}
	row := []float32{
		feature.Flag(len(old) == 0),
		feature.Flag(len(fresh) == 0),
		feature.Log(len(hunks)),
		feature.Log(len(j.Site.Line.Tokens)),
		feature.Log(len(deleted)),
		feature.Log(len(inserted)),
		feature.Flag(len(deleted) == 1 && len(inserted) == 1),
		feature.Flag(j.Site.Copies(line.Tokens) > 0),
		feature.Log(novelRuns),
		feature.Flag(j.Language.IsC),
	}
	return slices.Concat(row, contents(deleted), contents(inserted))
}

// families sorts tokens by the part that they play.
var families = []string{"< > <= >=", "== !=", "&& || and or", "+ -", "= += -= *= /=", "( ) [ ]"}

// contents flags the kinds and families that tokens belong to.
func contents(tokens []syntax.Token) []float32 {
	const kinds = int(syntax.Char) + 1
	row := make([]float32, kinds+len(families))
	for _, t := range tokens {
		row[t.Kind] = 1
		for i, family := range families {
			if slices.Contains(strings.Fields(family), t.Text) {
				row[kinds+i] = 1
			}
		}
	}
	return row
}
