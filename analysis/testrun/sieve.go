package testrun

import (
	"context"
	"slices"

	"darn/analysis"
)

// Sieve is for a search in which many candidates pass, and would each be run on every input that Consult made. It runs
// the user's tests, and of those inputs only a few, and any on which a candidate has been found to fail.
type Sieve struct {
	suite    *Suite
	examples []example
}

// Sieve returns a new sieve of the suite's tests.
func (s *Suite) Sieve() *Sieve {
	const few = 3
	v := &Sieve{suite: s}
	made := 0
	for _, e := range s.examples {
		if e.made {
			made++
		}
		if !e.made || made <= few {
			v.examples = append(v.examples, e)
		}
	}
	return v
}

// Try is Suite.TryRewrites, on the sieve's tests.
func (v *Sieve) Try(ctx context.Context, candidates []analysis.Edits) ([]Verdict, error) {
	restore := v.suite.limitTo(v.examples)
	defer restore()
	return v.suite.TryRewrites(ctx, candidates)
}

// limitTo makes some examples the only tests, until it is undone.
func (s *Suite) limitTo(examples []example) (undo func()) {
	all := s.examples
	s.examples = examples
	return func() { s.examples = all }
}

// Verify runs every test on a candidate that has passed Try. If it fails one, Try runs that test from then on.
func (v *Sieve) Verify(ctx context.Context, edits analysis.Edits) (bool, error) {
	all := slices.Clone(v.suite.examples) // a run may put them in another order
	if len(all) == len(v.examples) {
		return true, nil
	}
	results, err := v.suite.Run(ctx, []analysis.Edits{edits}, RunOptions{Patient: true})
	if err != nil || results[0].Verdict == Passes {
		return err == nil, err
	}
	failed := all[min(len(results[0].Passed), len(all)-1)]
	if !slices.ContainsFunc(v.examples, func(e example) bool { return e.name == failed.name }) {
		v.examples = append(v.examples, failed)
	}
	return false, nil
}
