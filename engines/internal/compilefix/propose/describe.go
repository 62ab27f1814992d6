package propose

import (
	"cmp"
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/compilefix/macer"
)

// Fit names the inputs that the ranker must have been fitted to. Raise the number with any change to them.
const Fit = "ranker-features2"

// describeAll ends with a stand-in for a fix that no source thought of. Giving that its share is what makes
// the other probabilities honest.
func (p *Problem) describeAll(proposals []proposal) []learned.Description {
	shared := []float32{
		feature.Flag(p.Language.Features.IsPython), feature.Flag(p.Language.Features.IsJava),
		feature.Flag(p.Error.Phase == compiler.Parsing),
		feature.Log(p.symptoms()), feature.Log(p.Counts[p.Name]), feature.Log(len(p.Name)),
	}
	setting := p.measureSetting()
	errorID := macer.ErrorID(p.Restated)
	var all []learned.Description
	for _, proposed := range append(slices.Clip(proposals), proposal{}) {
		edits := proposed.Edits
		measures := slices.Concat(shared, p.measure(edits), p.measureName(edits))
		measures = append(measures, feature.Log(p.leftOver(edits)))
		for _, source := range rankedSources {
			suggestion, suggested := proposed.bySource[source]
			measures = append(measures, feature.Flag(suggested))
			measures = append(measures, suggestion.Evidence[:]...)
		}
		measures = slices.Concat(measures, setting, p.measureExchange(edits), p.measureGrouping(edits))
		all = append(all, learned.Description{Measures: measures, Tags: p.tags(proposed, errorID)})
	}
	return all
}

// tags name the rules of a proposal's first and last ranked sources. The trainer needs as many for every proposal.
func (p *Problem) tags(proposed proposal, errorID string) []string {
	var rules []string
	for _, source := range rankedSources {
		if suggestion, ok := proposed.bySource[source]; ok {
			rules = append(rules, source+" "+suggestion.Origin.Rule)
		}
	}
	if proposed.Edits == nil {
		rules = []string{"none"}
	} else if rules == nil {
		rules = []string{proposed.Origin.Generator + " " + proposed.Origin.Rule}
	}
	first, last := rules[0], rules[len(rules)-1]
	kind := fmt.Sprint(cmp.Or(p.Language.RankedAs, p.File.Language.Name), " ", p.Code, " | ")
	return []string{last, kind + last, kind + first + " first", errorID + " | " + last}
}

// symptoms counts the errors that this one mistake may account for. The ranker was fitted to programs with one
// mistake each, where more errors mean a larger one, so it must not be told of those that stand apart.
func (p *Problem) symptoms() int {
	return len(p.Errors) - len(p.Language.Errors.Roots(p.File, p.Errors)) + 1
}

// measure says how far from the error edits are, and how much they write and take away.
func (p *Problem) measure(edits analysis.Edits) []float32 {
	if edits == nil {
		return []float32{1, 0, 0, 0, 0, 0, 0, 0}
	}
	var deleted, inserted, names int
	for _, edit := range edits {
		for _, t := range p.File.Language.Lex(p.File.Text[edit.Start:edit.End]) {
			deleted++
			if t.Kind != syntax.Punctuation {
				names++
			}
		}
		inserted += len(p.File.Language.Lex(edit.Text))
	}
	linesAway := p.File.Lines.At(edits[0].Start) - p.File.Lines.At(p.Error.At)
	tokensAway := p.File.TokenFrom(edits[0].Start) - p.Token
	return []float32{
		0, feature.Log(linesAway), feature.Log(tokensAway), feature.Log(len(edits)),
		feature.Log(deleted), feature.Log(inserted), feature.Log(names), feature.Flag(inserted == 0 && names > 0),
	}
}
