package propose

import (
	"fmt"
	"slices"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/compilefix/explain"
)

// Fit names the inputs that the ranker must have been fitted to. Raise the number with any change to them.
const Fit = "ranker-features1"

// describeAll ends with a stand-in for a fix that no source thought of. Giving that its share is what makes
// the other probabilities honest.
func (s *scene) describeAll(proposals []Proposal) []learned.Description {
	shared := []float32{
		feature.Flag(s.file.Language == syntax.Python), feature.Flag(s.file.Language == syntax.Java),
		feature.Flag(s.err.Phase == compiler.Parsing), feature.Log(s.symptoms()), feature.Log(s.counts[s.Name]), feature.Log(len(s.Name)),
	}
	var all []learned.Description
	for _, p := range append(slices.Clip(proposals), Proposal{ideas: make([]*idea, len(sources))}) {
		measures := slices.Concat(shared, s.measure(p), s.measureName(p), []float32{feature.Log(s.leftOver(p))})
		// Every proposal has as many tags, which the trainer needs: those of its first source and of its last.
		variants := []string{"none"}
		for slot, found := range p.ideas {
			if found == nil {
				found = &idea{}
			} else {
				variants = append(variants, sources[slot].name+" "+found.variant)
			}
			measures = append(append(measures, feature.Flag(found.edits != nil)), found.evidence[:]...)
		}
		first, last := variants[min(1, len(variants)-1)], variants[len(variants)-1]
		kind := fmt.Sprint(s.file.Language.Name, " ", s.Code, " | ")
		all = append(all, learned.Description{Measures: measures, Tags: []string{last, kind + last, kind + first + " first"}})
	}
	return all
}

// symptoms counts the errors that this one mistake may account for. The ranker was fitted to programs with one
// mistake each, where more errors mean a larger one, so it must not be told of those that stand apart.
func (s *scene) symptoms() int { return len(s.errs) - len(explain.Roots(s.file, s.errs)) + 1 }

// measure says how far from the error a proposal is, and how much it writes and takes away.
func (s *scene) measure(p Proposal) []float32 {
	if p.Edits == nil {
		return []float32{1, 7: 0}
	}
	var deleted, inserted, names int
	for _, edit := range p.Edits {
		for _, t := range s.file.Language.Lex(s.file.Text[edit.Start:edit.End]) {
			if deleted++; t.Kind != syntax.Punctuation {
				names++
			}
		}
		inserted += len(s.file.Language.Lex(edit.Text))
	}
	start := p.Edits[0].Start
	return []float32{
		0, feature.Log(s.file.Lines.At(start) - s.file.Lines.At(s.err.At)), feature.Log(s.file.TokenFrom(start) - s.token),
		feature.Log(len(p.Edits)), feature.Log(deleted), feature.Log(inserted), feature.Log(names), feature.Flag(inserted == 0 && names > 0),
	}
}
