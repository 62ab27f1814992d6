// Package language declares what the engines know of a language. Each job's package says what it needs, and each
// language's folder supplies it.
package language

import (
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/crashes"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/gist"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/restructure"
)

// Language is one language's part in each job.
type Language struct {
	Name          string // that of its folder under analysis
	Features      feature.Language
	Fixes         *compilefix.Language
	Checks        *checks.Language
	Fills         alpharepair.Language
	Mutations     *mutation.Language
	Restructuring restructure.Language
	Gists         gist.Language
	Crashes       *crashes.Language
	// Restyle, if not nil, gives a solution the habits of the program that is to borrow from it.
	Restyle func(solution, program *syntax.File) analysis.Edits
}

// Restyled returns solutions with a program's habits. One that cannot be read after that stays as it was.
func (l *Language) Restyled(solutions []*syntax.File, program *syntax.File) []*syntax.File {
	if l.Restyle == nil {
		return solutions
	}
	restyled := slices.Clone(solutions)
	for i, solution := range solutions {
		if file, err := solution.Language.Parse(l.Restyle(solution, program).Apply(solution.Text)); err == nil {
			restyled[i] = file
		}
	}
	return restyled
}
