package testrun

import (
	"context"
	"slices"

	"darn/analysis"
)

// One or two solutions cannot show that a new input is outside the assignment, and what they print for such an input is an
// accident. This file keeps the candidates that only their answers stood against.

// dissent holds the candidates that seem to pass the user's tests, and fail on a new input.
type dissent struct {
	failing    []string // the user's tests that the program fails
	candidates []analysis.Edits
}

// doubtSolutions starts to keep such candidates.
func (s *Suite) doubtSolutions(reports []TestReport) {
	s.dissent = &dissent{}
	for _, r := range reports {
		if failed(r) {
			s.dissent.failing = append(s.dissent.failing, r.Name)
		}
	}
}

func (s *Suite) noteDissent(candidates []analysis.Edits, results []Result) {
	const maxKept = 500
	if s.dissent == nil {
		return
	}
	for i, r := range results {
		if r.Verdict == Fails && len(s.dissent.candidates) < maxKept && s.failsOnlyMade(r) {
			s.dissent.candidates = append(s.dissent.candidates, candidates[i])
		}
	}
}

// failsOnlyMade reports whether a result mends every test that the program fails, and is not known to break another.
func (s *Suite) failsOnlyMade(r Result) bool {
	return !slices.ContainsFunc(s.examples, func(e example) bool {
		_, ran := r.Attempts[e.name]
		mustPass := ran || r.Attempts == nil || slices.Contains(s.dissent.failing, e.name)
		return !e.made && mustPass && !slices.Contains(r.Passed, e.name)
	})
}

// DoubtsSolutions reports whether too few solutions stand behind the new inputs for them to have the last word.
func (s *Suite) DoubtsSolutions() bool { return s.dissent != nil }

// Dissenters returns, in the order that they were tried, the candidates that only such inputs have failed.
func (s *Suite) Dissenters() []analysis.Edits {
	if s.dissent == nil {
		return nil
	}
	return slices.Clone(s.dissent.candidates)
}

// Disagreements counts the tests that each candidate does not pass, the new inputs included.
func (s *Suite) Disagreements(ctx context.Context, candidates []analysis.Edits) ([]int, error) {
	results, err := s.Run(ctx, candidates, RunOptions{All: true})
	counts := make([]int, len(results))
	for i, r := range results {
		counts[i] = len(s.examples) - len(r.Passed)
	}
	return counts, err
}

// ConfirmGiven is Confirm, on the user's tests alone.
func (s *Suite) ConfirmGiven(ctx context.Context, text string) (bool, error) {
	given := slices.DeleteFunc(slices.Clone(s.examples), func(e example) bool { return e.made })
	restore := s.limitTo(given)
	defer restore()
	return s.Confirm(ctx, text)
}
