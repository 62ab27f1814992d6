package luck

import (
	"math"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// patchMeasures describes a patch's prior, size and shape.
func (e Evidence) patchMeasures(i int) []Measure {
	// A prior outside these bounds says more about its generator than about the patch.
	const leastPrior, mostPrior = 1e-6, 0.1
	logPrior := func(prior float64) float32 { return float32(math.Log(min(max(prior, leastPrior), mostPrior))) }
	best := 0.0
	for _, p := range e.Patches {
		best = max(best, p.Prior)
	}
	own := e.Patches[i]
	d := differenceOf(e.File, own.Edits)
	const mostTokens = 20
	return []Measure{
		{Name: "prior", Value: logPrior(own.Prior), Sign: 1},
		{Name: "prior beside the best", Value: logPrior(own.Prior) - logPrior(best), Sign: 1},
		{Name: "tokens removed", Value: feature.Log(min(len(d.removed), mostTokens))},
		{Name: "tokens added", Value: feature.Log(min(len(d.added), mostTokens))},
		{Name: "several lines", Value: feature.Flag(len(d.lines) > 1)},
		{Name: "only wording", Value: feature.Flag(d.isWording()), Sign: 1},
		{Name: "only removes", Value: feature.Flag(len(d.added) == 0)},
		{Name: "in a condition", Value: feature.Flag(d.inCondition)},
		{Name: "new number", Value: feature.Flag(d.bringsNumber()), Sign: -1},
		{Name: "name left unused", Value: feature.Flag(d.abandonsName()), Sign: -1},
	}
}

// difference is a patch as the tokens that it removes and adds.
type difference struct {
	before, after  []syntax.Token
	removed, added []syntax.Token
	lines          map[int]bool // on which its runs of tokens start
	inCondition    bool
}

func differenceOf(file *syntax.File, edits analysis.Edits) difference {
	d := difference{before: file.Language.Lex(file.Text), lines: map[int]bool{}}
	d.after = file.Language.Lex(edits.Apply(file.Text))
	for _, h := range analysis.Diff(syntax.Texts(d.before), syntax.Texts(d.after)) {
		d.removed = append(d.removed, d.before[h.Old.Start:h.Old.End]...)
		d.added = append(d.added, d.after[h.New.Start:h.New.End]...)
		if h.Old.Start == len(d.before) {
			continue
		}
		at := d.before[h.Old.Start].Start
		number := file.Lines.At(at)
		d.lines[number] = true
		if i := file.CodeFrom(number); i < len(file.Code) && at > file.Code[i].Span().Start {
			statement := file.Code[i].Statement
			d.inCondition = d.inCondition || statement == syntax.Branch || statement == syntax.Loop
		}
	}
	return d
}

func (d difference) isWording() bool {
	isCode := func(t syntax.Token) bool { return t.Kind != syntax.String }
	return len(d.added) > 0 && !slices.ContainsFunc(d.added, isCode) && !slices.ContainsFunc(d.removed, isCode)
}

func uses(tokens []syntax.Token, text string) (n int) {
	for _, t := range tokens {
		if t.Text == text {
			n++
		}
	}
	return n
}

// bringsNumber reports whether the patch writes a number, other than 0 or 1, that the program did not have.
func (d difference) bringsNumber() bool {
	return slices.ContainsFunc(d.added, func(t syntax.Token) bool {
		return t.Kind == syntax.Number && t.Text != "0" && t.Text != "1" && uses(d.before, t.Text) == 0
	})
}

// abandonsName reports whether the patch removes a use of a name that is then perhaps only declared and set.
func (d difference) abandonsName() bool {
	return slices.ContainsFunc(d.removed, func(t syntax.Token) bool {
		left := uses(d.after, t.Text)
		return t.Kind == syntax.Name && 0 < left && left <= 2 && left < uses(d.before, t.Text)
	})
}
