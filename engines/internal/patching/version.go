package patching

import (
	"context"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/restructure"
	"darn/engines/internal/patching/search"
)

// version gives the search the generators and the validator for the program, or for a text that patches made of it.
type version struct {
	*Search
	mutator     *mutation.Mutator
	restructure *restructure.Program
	symptom     mutation.Symptom
	isOfForm    bool // only the spacing, punctuation or capitals of its output are wrong

	// The program itself has none of these.
	before  *version
	step    patch.Patch    // which made it from the version before
	made    analysis.Edits // which make it from the program
	origins []int          // for each code line, the index of the program's line that it is or stands at
}

func (s *Search) newVersion(mutator *mutation.Mutator, printed, expected string) *version {
	return &version{
		Search:      s,
		mutator:     mutator,
		restructure: restructure.Study(mutator.Lines, s.patcher.Restructuring, printed, expected),
		symptom:     mutation.Compare(printed, expected),
		isOfForm:    mutation.IsOfForm(printed, expected),
	}
}

func (v *version) forSearch(weights []float64, attempts map[string]testrun.Attempt) search.Version {
	version := search.Version{File: v.mutator.File, Weights: weights, Lister: v, Validator: v, Attempts: attempts}
	if v.patcher.Model != nil {
		version.Writer = v
	}
	if len(attempts) > 0 {
		version.Climber = v
	}
	return version
}

// formOdds is how much likelier a string is to need rewording, if only the form of the output is wrong.
const formOdds = 4

// List gives the search a line's small edits, its strings reworded, and the larger patches that start there.
func (v *version) List(line int) []patch.Patch {
	s := v.mutator.Site(line)
	wordings := s.Patches(s.Wordings(v.symptom))
	for i := range wordings {
		if v.isOfForm {
			wordings[i].Prior *= formOdds
		}
	}
	edits := slices.Concat(v.smallEdits(s), wordings)
	patch.Sort(edits)
	around := restructure.Surroundings{Tests: s.Tests(), Variables: s.Variables(), Edits: edits}
	larger := v.restructure.List(line, around)
	if v.before != nil || v.isFree() {
		return append(edits, larger...)
	}
	return append(edits, slices.DeleteFunc(larger, v.leavesLine(line))...)
}

// isFree reports whether the search may change more than one line that the user named.
func (s *Search) isFree() bool { return !slices.Contains(s.job.Weights, 0) }

// leavesLine returns a test for a patch that changes anything far from a line.
func (v *version) leavesLine(line int) func(patch.Patch) bool {
	file := v.mutator.File
	own := file.Lines.Whole(file.Code[line].Number)
	return func(p patch.Patch) bool {
		return slices.ContainsFunc(p.Edits, func(e analysis.Edit) bool { return !own.Touches(e.Span) })
	}
}

// smallEdits returns a line's mutations, pairs of them, and any ingredients. Ranking them is much of a version's cost,
// so a line that the steps left alone has the likeliest of the program's own.
func (v *version) smallEdits(s *mutation.Site) []patch.Patch {
	const maxShared = 250
	if v.before == nil {
		return v.listing(s.Index)
	}
	origin := v.origins[s.Index]
	if !sameLine(v.patcher.Mutator.File.Code[origin], s.Line) {
		return mutationsOf(s)
	}
	listing := v.listing(origin)
	shared := slices.Clone(listing[:min(len(listing), maxShared)])
	for i, p := range shared {
		line := *p.Line
		line.Index = s.Index
		shared[i].Line = &line
	}
	return shared
}

func (s *Search) listing(line int) []patch.Patch {
	listing, isKnown := s.listings[line]
	if isKnown {
		return listing
	}
	listing = mutationsOf(s.patcher.Mutator.Site(line))
	if s.job.Ingredients != nil {
		listing = append(listing, s.job.Ingredients.List(line)...)
	}
	patch.Sort(listing)
	s.listings[line] = listing
	return listing
}

func mutationsOf(s *mutation.Site) []patch.Patch {
	singles := s.Mutations()
	return s.Patches(slices.Concat(singles, s.Pairs(singles)))
}

// Write gives the search AlphaRepair's fills.
func (v *version) Write(ctx context.Context, line int, r search.Round, deadline time.Time) ([]patch.Patch, error) {
	fill := alpharepair.Fills
	if r.Spans {
		fill = alpharepair.Spans
	}
	beam := alpharepair.Beam{Width: r.Width, Steps: r.Steps, Blind: r.Blind}
	fills, err := fill(ctx, v.patcher.Model.Writer(), v.patcher.Fills, v.mutator.Lines.Site(line), beam, deadline)
	if r.Spans && !v.isFree() {
		fills = slices.DeleteFunc(fills, v.leavesLine(line))
	}
	return fills, err
}

// BatchSize is smaller for a later version, since there are many, and most lead nowhere.
func (v *version) BatchSize() int {
	const least = 24
	size := v.job.Suite.BatchSize()
	if v.before != nil {
		return max(size/2, min(size, least))
	}
	return size
}

func (v *version) Screen(ctx context.Context, patches []patch.Patch) ([]bool, error) {
	if !v.job.Suite.WantsScreening() {
		return slices.Repeat([]bool{true}, len(patches)), nil
	}
	return v.patcher.Compiles(ctx, v.editsOf(patches))
}

func (v *version) Test(ctx context.Context, patches []patch.Patch, o testrun.RunOptions) ([]testrun.Result, error) {
	return v.job.Suite.Run(ctx, v.editsOf(patches), o)
}

// editsOf returns what patches of this version do to the program.
func (v *version) editsOf(patches []patch.Patch) []analysis.Edits {
	edits := v.mutator.Lines.EditsOf(patches)
	for i, own := range edits {
		edits[i] = v.made.Then(v.mutator.File.Text, own)
	}
	return edits
}
