package guard

import (
	"slices"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// bounds holds the parts of a program that a patch must leave alone.
type bounds struct {
	assertions []part     // with the doctests
	testCode   []part     // the tests, and whatever runs them
	approaches []approach // where nothing may leap past a test
}

type part struct {
	analysis.Span
	isStatement bool
}

// approach is the code that runs before a test, in a main part that does other work too.
type approach struct {
	analysis.Span
	functions []analysis.Span // that stand within it, and are no part of it
}

func (a approach) holds(h hunk) bool {
	inFunction := func(f analysis.Span) bool {
		isAppended := h.gap.Start == f.End && h.indent != ""
		return f.Start < h.gap.Start && h.gap.Start < f.End || isAppended
	}
	return a.Start <= h.gap.End && h.gap.Start < a.End && !slices.ContainsFunc(a.functions, inFunction)
}

func (b bounds) isOutOfBounds(span analysis.Span) bool {
	holds := func(p part) bool { return p.Start <= span.Start && span.End <= p.End }
	return slices.ContainsFunc(b.assertions, holds) || slices.ContainsFunc(b.testCode, holds)
}

func findBounds(g *Guard, r runner.Runner) (b bounds) {
	s := newSurvey(g, r.Readers)
	for _, check := range s.checks {
		if s.isAssertion(check) {
			b.assertions = append(b.assertions, statementPart(check))
		} else {
			b.testCode = append(b.testCode, statementPart(check))
		}
	}
	if r.Doctests != nil {
		b.assertions = append(b.assertions, doctestParts(g.root, r.Doctests.Holders(g.file))...)
	}
	for _, definition := range s.tests {
		b.testCode = append(b.testCode, part{Span: decorated(definition).Span})
	}
	for _, check := range s.checks {
		b.protectMainPart(s, check)
	}
	if len(b.testCode) > 0 {
		b.protectFixtures(s)
	}
	if g.given.ByStatus {
		b.protectExits(s)
	}
	return b
}

func statementPart(n *syntax.Node) part { return part{statementOf(n).Span, true} }

// statementOf returns the statement that holds a node.
func statementOf(n *syntax.Node) *syntax.Node {
	for n.Parent != nil && n.Parent.Parent != nil && !n.Parent.Is("block") && !n.Is("statement", "assert_statement") {
		n = n.Parent
	}
	return n
}

// doctestParts returns the docstrings, and what makes each the docstring of a definition.
func doctestParts(root *syntax.Node, holders []string) (parts []part) {
	for n := range root.All("string") {
		if !slices.Contains(holders, n.Text()) {
			continue
		}
		span := n.Span
		if owner := n.Within("function", "class"); owner.Get("body").Item(0).Holds(n) {
			head := analysis.Span{Start: owner.Start, End: owner.Get("name").End}
			parts = append(parts, part{Span: head})
			span.Start = head.End
			if before := owner.Get("body").Sibling(-1); before != nil {
				span.Start = before.End
			}
		} else if root.Item(0).Holds(n) {
			span.Start = -1
		}
		parts = append(parts, part{span, true})
	}
	return parts
}

// protectMainPart protects the way to a check that stands in main, or outside any function.
func (b *bounds) protectMainPart(s *survey, check *syntax.Node) {
	function := check.Within("function")
	if function != nil && !isMain(function) || slices.Contains(s.tests, function) {
		return
	}
	body := s.root
	if function != nil {
		body = function.Get("body")
	}
	way := approach{Span: analysis.Span{Start: body.Start, End: check.Start}}
	for inner := range body.All("function") {
		way.functions = append(way.functions, inner.Span)
	}
	b.approaches = append(b.approaches, way)
	if function == nil && s.drives(s.root) {
		b.testCode = append(b.testCode, s.script())
	}
	for _, statement := range body.Items() {
		if statement.Holds(check) && (s.isSelfContained(check) || function == nil && s.drives(s.root)) {
			b.testCode = append(b.testCode, part{statement.Span, true})
		}
	}
}

// protectFixtures protects the global variables and macros that only tests use.
func (b *bounds) protectFixtures(s *survey) {
	inTests, elsewhere := map[string]bool{}, map[string]bool{}
	var globals []*syntax.Node
	for n := range s.root.All("name") {
		isDefined := n.Parent.Is("variable", "assign", "preproc_def", "preproc_function_def", "array_declarator") &&
			n.Parent.Item(0) == n
		switch {
		case b.isOutOfBounds(n.Span):
			inTests[n.Text()] = true
		case isDefined && n.Within("function") == nil:
			globals = append(globals, n)
		default:
			elsewhere[n.Text()] = true
		}
	}
	for _, n := range globals {
		isMacro := n.Parent.Is("preproc_function_def") // which may be the code under test
		if inTests[n.Text()] && !elsewhere[n.Text()] && (!isMacro || matches(s.style.Assertion, n.Text())) {
			definition := n.Within("variable", "assign", "preproc_def", "preproc_function_def")
			if definition != nil {
				b.testCode = append(b.testCode, part{Span: definition.Span})
			}
		}
	}
}

// protectExits protects the conditions under which the process ends early with a status of success.
func (b *bounds) protectExits(s *survey) {
	for n := range s.root.All("if") {
		if condition := n.Get("condition"); matches(s.style.EntryTest, condition.Text()) {
			b.testCode = append(b.testCode, part{condition.Span, true})
		}
	}
	for call := range s.root.All("call") {
		function, branch := call.Within("function"), call.Within("if")
		if s.isExit(call) && !s.isFailingExit(call) && function != nil && !isMain(function) && branch != nil {
			b.testCode = append(b.testCode, part{Span: branch.Get("condition").Span}, statementPart(call))
		}
	}
}
