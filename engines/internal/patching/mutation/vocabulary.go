package mutation

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// Tests returns the simple tests that the site could make, as code. Those that usually guard something come first.
func (s *Site) Tests() []string {
	writer := rewrite.For(s.File)
	var guards, others []string
	s.eachTest(func(guard bool, pattern string, holes ...[]syntax.Token) {
		test := writer.Text(offer{pattern: s.code(pattern), holes: holes}.fill(nil))
		if guard {
			guards = append(guards, test)
		} else {
			others = append(others, test)
		}
	})
	// A test of fewer variables is likelier, and so is one of nearer variables, which came first.
	tests := slices.Concat(guards, others)
	slices.SortStableFunc(tests[:len(guards)], func(a, b string) int { return len(a)/12 - len(b)/12 })
	return tests
}

// Variables returns the names of the variables that the site can see, nearest first.
func (s *Site) Variables() (names []string) {
	for _, v := range s.variables {
		names = append(names, v.Name)
	}
	return names
}
