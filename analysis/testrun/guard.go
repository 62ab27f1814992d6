package testrun

import (
	"darn/analysis"
	"darn/analysis/guard"
)

// postGuard tells a guard what the tests ask. From then on, a candidate that would game them fails without a run.
func (s *Suite) postGuard() (err error) {
	tests := guard.Tests{ByStatus: s.isCommand}
	for _, input := range s.Given() {
		tests.Examples = append(tests.Examples, guard.Example{Input: input.String(), Answer: input.example.verbatim})
	}
	s.guard, err = guard.New(s.file, tests)
	return err
}

// Allows reports whether a candidate may be tested at all. Run and Confirm fail one that may not.
func (s *Suite) Allows(edits analysis.Edits) bool { return s.guard.Allows(edits) }

// TestLines returns the indexes of the program's code lines that no candidate may change.
func (s *Suite) TestLines() []int { return s.guard.TestLines() }
