package engines

import (
	"darn/analysis"
	"darn/engines/internal/common/patch"
)

// Offer is a Candidate, or a front end's struct that embeds one.
type Offer interface{ edits() analysis.Edits }

func (c Candidate) edits() analysis.Edits { return c.Edits }

// A Stage finds candidates of one kind. It is told what the earlier stages found.
type Stage[T Offer] func(earlier []T) ([]T, error)

// Stages are the kinds of candidate that a caller wants. Any of them may be nil.
type Stages[T Offer] struct {
	CompileFixes Stage[T]
	MarkPatches  Stage[T]
	Guesses      Stage[T]
	// Enough, if above zero, is the number of candidates at which the remaining stages are skipped.
	Enough int
}

// Gather runs the stages in the order in which their candidates are shown: compile fixes, then the patches that have
// evidence, then guesses. Unless it stops early with enough, it drops each candidate that gives the same code as an
// earlier one. If a stage fails, it returns the earlier stages' candidates with the error.
func (s Stages[T]) Gather(p *Program) ([]T, error) {
	distinct := func(all []T) []T { return patch.Distinct(p.subject.File, all, T.edits) }
	var found []T
	for _, stage := range []Stage[T]{s.CompileFixes, s.MarkPatches, s.Guesses} {
		if stage == nil {
			continue
		}
		if s.Enough > 0 && len(found) >= s.Enough {
			return found, nil
		}
		more, err := stage(found)
		if err != nil {
			return distinct(found), err
		}
		found = append(found, more...)
	}
	return distinct(found), nil
}
