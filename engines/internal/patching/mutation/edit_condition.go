package mutation

import (
	"slices"

	"darn/analysis/syntax"
)

// The templates for a condition.

// negations turns a test into its opposite. A comparison is left to the template for operators.
func negations(s *Site) {
	for _, p := range s.readings() {
		switch {
		case !isTest(p.node) || p.node.Does("!", "not") || p.node.Does(comparisons...):
		case p.node.Does("in"):
			s.replace(s.part(p.node.Operator()), "not in")
		case p.node.Does("not in"):
			s.replace(s.part(p.node.Operator()), "in")
		case p.node.Is("binary"):
			s.replace(p, "! ( $0 )")
		default:
			s.replace(p, "! $0")
		}
	}
}

// eachTest calls use with the simple tests that the site could make. A guard is one that might have to come first.
func (s *Site) eachTest(use func(guard bool, pattern string, holes ...[]syntax.Token)) {
	scalars := s.nearest(6, scalar)
	for i, a := range scalars {
		for _, operator := range comparisons {
			use(among(operator, "> >= =="), "$1 "+operator+" 0", a.token)
			use(false, "$1 "+operator+" 1", a.token)
			for _, b := range scalars[i+1:] {
				use(among(operator, "< >"), "$1 "+operator+" $2", a.token, b.token)
			}
		}
	}
	for _, donor := range s.donors(6, isTest) {
		use(true, "$1", donor)
	}
	for _, a := range s.nearest(5, anyVariable) {
		for _, pattern := range s.language.VariableTests {
			use(true, pattern, a.token)
		}
		for _, b := range s.nearest(3, func(b *variable) bool { return b != a && !scalar(b) }) {
			for _, pattern := range s.language.CollectionTests {
				use(true, pattern, a.token, b.token)
			}
		}
	}
}

// clauses joins another test to a condition.
func clauses(s *Site) {
	conditions := s.conditions()
	for _, p := range conditions[:min(len(conditions), 2)] {
		both := "$0"
		if p.node.Does("||", "or") {
			both = "( $0 )"
		}
		s.eachTest(func(guard bool, test string, holes ...[]syntax.Token) {
			s.replace(p, both+" && "+test, holes...)
			s.replace(p, "$0 || "+test, holes...)
			if guard {
				s.replace(p, test+" && "+both, holes...)
				s.replace(p, test+" || $0", holes...)
			}
		})
		// The same comparison again, with another constant.
		sides := s.children(p.node)
		hasBrackets := slices.Contains(s.Texts[p.From:p.To], "(")
		if p.node.Does("==", "!=") && len(sides) == 2 && !hasBrackets {
			for _, constant := range []string{"0", "1", "2"} {
				s.replace(p, "$0 || $1 == "+constant, s.tokens(sides[0]))
				s.replace(p, "$0 && $1 != "+constant, s.tokens(sides[0]))
			}
		}
	}
}

// newTests puts a simple test in place of a whole condition.
func newTests(s *Site) {
	conditions := s.conditions()
	for _, p := range conditions[:min(len(conditions), 2)] {
		s.eachTest(func(_ bool, test string, holes ...[]syntax.Token) { s.replace(p, test, holes...) })
	}
}
