package mutation

import (
	"slices"

	"darn/analysis/syntax"
)

// The templates for a condition.

func negations(s *Site) {
	for _, p := range s.readings() {
		switch {
		case !isTest(p.node) || p.node.Does("!", "not") || p.node.Does("<", "<=", ">", ">=", "==", "!="):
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
		for _, operator := range []string{"<", "<=", ">", ">=", "==", "!="} {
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
	if s.File.Language != syntax.Python {
		return
	}
	for _, a := range s.nearest(5, anyVariable) {
		use(true, "$1", a.token)
		use(true, "! $1", a.token)
		for _, b := range s.nearest(3, func(b *variable) bool { return b != a && !scalar(b) }) {
			for _, pattern := range []string{"$1 in $2", "$1 not in $2", "$1 < len($2)"} {
				use(true, pattern, a.token, b.token)
			}
		}
	}
}

func clauses(s *Site) {
	conditions := s.Conditions()
	for _, p := range conditions[:min(len(conditions), 2)] {
		both := "$0"
		if p.node.Does("||", "or") {
			both = "( $0 )"
		}
		s.eachTest(func(guard bool, test string, holes ...[]syntax.Token) {
			s.replace(p, both+" && "+test, holes...)
			if s.replace(p, "$0 || "+test, holes...); guard {
				s.replace(p, test+" && "+both, holes...)
				s.replace(p, test+" || $0", holes...)
			}
		})
		// The same comparison again, with another constant.
		if sides := s.children(p.node); p.node.Does("==", "!=") && len(sides) == 2 && !slices.Contains(s.texts[p.From:p.To], "(") {
			for _, constant := range []string{"0", "1", "2"} {
				s.replace(p, "$0 || $1 == "+constant, s.tokens(sides[0]))
				s.replace(p, "$0 && $1 != "+constant, s.tokens(sides[0]))
			}
		}
	}
}

func newTests(s *Site) {
	conditions := s.Conditions()
	for _, p := range conditions[:min(len(conditions), 2)] {
		s.eachTest(func(_ bool, test string, holes ...[]syntax.Token) { s.replace(p, test, holes...) })
	}
}
