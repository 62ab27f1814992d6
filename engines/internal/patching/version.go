package patching

import (
	"context"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/restructure"
	"darn/engines/internal/patching/search"
)

// version gives the search the generators for the program, or for a text that patches made of it.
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
	version := search.Version{File: v.mutator.File, Weights: weights, Lister: v, Edits: v.editsOf, Attempts: attempts}
	version.Seeds = v.seeds()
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
	patches := s.Patches(slices.Concat(singles, s.Pairs(singles)))
	return slices.DeleteFunc(patches, func(p patch.Patch) bool { return comparesWithItself(syntax.Texts(p.Line.Tokens)) })
}

// comparesWithItself reports whether a line has a test such as "a[i] != a[i]". That only switches a branch off or on,
// which hides a crash and so looks like progress.
func comparesWithItself(texts []string) bool {
	isEdge := func(i int) bool { return i < 0 || i >= len(texts) || slices.Contains(aroundTests, texts[i]) }
	for at, text := range texts {
		if !slices.Contains(comparisons, text) {
			continue
		}
		for n := 1; n <= min(at, len(texts)-at-1); n++ {
			if isEdge(at-n-1) && isEdge(at+n+1) && slices.Equal(texts[at-n:at], texts[at+1:at+1+n]) {
				return true
			}
		}
	}
	return false
}

var (
	comparisons = strings.Fields("< <= > >= == !=")
	aroundTests = strings.Fields("( ) ; : , && || and or if elif while return")
)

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

// editsOf returns what a patch of this version does to the program.
func (v *version) editsOf(p patch.Patch) analysis.Edits {
	return v.made.Then(v.mutator.File.Text, v.mutator.Lines.EditsOf([]patch.Patch{p})[0])
}

// seeds returns the job's seeds that still apply, and the step's change at the places that are like its own.
func (v *version) seeds() (patches []patch.Patch) {
	for _, seed := range v.job.Seeds {
		if moved, ok := seed.Edits.After(v.made); ok {
			seed.Edits = moved
			patches = append(patches, seed)
		}
	}
	if v.before == nil {
		return patches
	}
	return append(patches, v.sequels()...)
}
