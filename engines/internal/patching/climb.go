package patching

import (
	"fmt"
	"maps"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/search"
)

// joined is the rule of a patch that the search made of several.
const joined = "several"

// After returns the version that a patch gives. Its lines are weighed afresh by the tests that still fail, so a second
// bug is sought where those run.
func (v *version) After(step patch.Patch, attempts map[string]testrun.Attempt) (search.Version, error) {
	step = v.mutator.Lines.Finish(step)
	file, err := v.mutator.File.Language.Parse(step.Edits.Apply(v.mutator.File.Text))
	if err != nil {
		return search.Version{}, err
	}
	mutator, err := v.mutator.For(file)
	if err != nil {
		return search.Version{}, err
	}
	made := v.made.Then(v.mutator.File.Text, step.Edits)
	outcomes := v.outcomesOf(attempts, file, made)
	printed, expected := misprint(outcomes)
	next := v.newVersion(mutator, printed, expected)
	next.before, next.step, next.made = v, step, made
	program := v.patcher.Mutator.File
	for _, line := range file.Code {
		at, _ := made.Origin(line.Tokens[0].Start)
		next.origins = append(next.origins, min(program.CodeFrom(program.Lines.At(at)), len(program.Code)-1))
	}
	return next.forSearch(next.weigh(outcomes), attempts), nil
}

// outcomesOf says how a version does, in terms of the program's lines. Each test is taken to run the lines that it did.
func (s *Search) outcomesOf(
	attempts map[string]testrun.Attempt, file *syntax.File, made analysis.Edits,
) (outcomes []testrun.TestReport) {
	for _, name := range slices.Sorted(maps.Keys(attempts)) {
		attempt := attempts[name]
		o := testrun.TestReport{Name: name, Printed: attempt.Printed, Expected: attempt.Expected}
		if !attempt.Passes() {
			o.Failure = "fails"
		}
		for _, line := range attempt.Blamed {
			at, _ := made.Origin(file.Lines.Span(line).Start)
			o.Blamed = append(o.Blamed, s.patcher.Mutator.File.Lines.At(at))
		}
		if i := slices.IndexFunc(s.job.Outcomes, func(o testrun.TestReport) bool { return o.Name == name }); i >= 0 {
			o.Covered = s.job.Outcomes[i].Covered
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// weigh returns the chance of each of the version's lines holding a further fault. A line that the step wrote or that
// the program never reached has not been looked at by the tests, and has at least an even share.
func (v *version) weigh(outcomes []testrun.TestReport) []float64 {
	own := LineWeights(v.patcher.Mutator.File, v.job.Scores, outcomes, v.job.Tuning)
	even := 1 / float64(len(own))
	weights := make([]float64, len(v.origins))
	for i, origin := range v.origins {
		isReached := slices.ContainsFunc(outcomes, func(o testrun.TestReport) bool { return o.Covered[origin] })
		_, isWritten := v.made.Origin(v.mutator.File.Code[i].Tokens[0].Start)
		switch {
		case v.job.Weights[origin] == 0:
		case isWritten:
			weights[i] = max(own[origin], even)
		case !isReached:
			weights[i] = max(own[origin], even/2)
		default:
			weights[i] = own[origin]
		}
	}
	feature.Normalise(weights)
	return weights
}

func sameLine(a, b syntax.Line) bool {
	return a.Depth == b.Depth && slices.Equal(syntax.Texts(a.Tokens), syntax.Texts(b.Tokens))
}

// Carry turns a patch of the version before into one of this.
func (v *version) Carry(p patch.Patch) (patch.Patch, bool) {
	edits := v.before.mutator.Lines.EditsOf([]patch.Patch{p})[0]
	moved, ok := edits.After(v.step.Edits)
	return patch.Patch{Edits: moved, Title: p.Title, Origin: p.Origin}, ok
}

// sequels makes the step's change at the places that are like its own.
func (v *version) sequels() (patches []patch.Patch) {
	const chance = 0.1
	for i, p := range v.before.restructure.Elsewhere(v.step) {
		if carried, ok := v.Carry(p); ok && v.isFree() {
			carried.Prior = chance / float64(i+1)
			patches = append(patches, carried)
		}
	}
	return patches
}

// Name tells a patch of one line by the program's line, and any other by its title.
func (v *version) Name(p patch.Patch) string {
	if p.Line == nil {
		return p.Title
	}
	line := p.Line.Index
	if v.before != nil {
		line = v.origins[line]
	}
	return fmt.Sprint(line, p.Line.Place, syntax.Texts(p.Line.Tokens))
}

// Join returns the step and a further patch as one patch of the version before.
func (v *version) Join(p patch.Patch) patch.Patch {
	own := v.mutator.Lines.EditsOf([]patch.Patch{p})[0]
	edits := v.step.Edits.Then(v.mutator.File.Text, own)
	origin := patch.Origin{Generator: v.step.Origin.Generator, Rule: joined}
	if origin.Generator == mutation.Generator { // the rarer generator gets the credit
		origin.Generator = p.Origin.Generator
	}
	return patch.Patch{Edits: edits, Title: rewrite.For(v.before.mutator.File).Summary(edits), Origin: origin}
}
