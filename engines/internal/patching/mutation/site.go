package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// Site is one line of a program, with the variables that it can use and the edits that are offered there.
type Site struct {
	*Mutator
	*site.Site

	parts     []Part // the line's values, outermost first
	visible   map[string]syntax.Symbol
	variables []*variable // nearest first
	named     map[string]*variable

	rules  []Rule
	offers []offer // those of the template that is running
}

// Part is an expression that starts and ends on the line: its tokens From up to To.
type Part struct {
	node     *syntax.Node
	From, To int
}

// Site returns the line at File.Code[index].
func (m *Mutator) Site(index int) *Site {
	line := m.Lines.Site(index)
	s := &Site{Mutator: m, Site: line}
	s.visible = m.File.Visible(line.Line.Span())
	s.parts = s.partsOf(slices.DeleteFunc(slices.Clone(line.Values), s.isPlumbing))
	s.findVariables()
	return s
}

func (s *Site) part(n *syntax.Node) Part {
	from, to := s.Range(n)
	return Part{n, from, to}
}

func (s *Site) partsOf(nodes []*syntax.Node) (parts []Part) {
	for _, n := range nodes {
		parts = append(parts, s.part(n))
	}
	return parts
}

// children returns a node's children if all of them are on the line.
func (s *Site) children(n *syntax.Node) []Part { return s.partsOf(s.Children(n)) }

func (s *Site) tokens(p Part) []syntax.Token { return s.Line.Tokens[p.From:p.To:p.To] }

// isTarget reports whether a value is written to.
func isTarget(n *syntax.Node) bool {
	assigned := n.Field == "left" && n.Parent.Is("assign", "each", "for_in_clause")
	addressTaken := n.Parent.Is("unary") && n.Parent.Does("&")
	return assigned || addressTaken || n.Parent.Is("update", "pattern_list")
}

// The operators that give true or false.
var (
	logical     = []string{"&&", "||", "and", "or", "!", "not"}
	comparisons = []string{"<", "<=", ">", ">=", "==", "!="}
	memberships = []string{"in", "not in", "is", "is not"}
)

// isTest reports whether a value is true or false.
func isTest(n *syntax.Node) bool {
	if site.IsCondition(n) || n.Is("chain") || n.Outer().Does(logical...) {
		return true
	}
	inner := n.Inner()
	return inner.Does(logical...) || inner.Does(comparisons...) || inner.Does(memberships...)
}

// amounts returns the parts that are read and might be numbers.
func (s *Site) amounts() []Part {
	return slices.DeleteFunc(s.readings(), func(p Part) bool {
		if !p.node.Is("name", "parentheses", "binary", "unary", "cast", "call", "index", "member") {
			return true
		}
		v := s.named[s.Texts[p.From]]
		isCollection := p.node.Is("name") && v != nil && strings.HasSuffix(v.Type, "*")
		return isCollection || isTest(p.node) || p.node.Field == "object" || p.node.Does("&")
	})
}

// readings returns the parts whose value is used.
func (s *Site) readings() []Part {
	return slices.DeleteFunc(slices.Clone(s.parts), func(p Part) bool {
		return isTarget(p.node) || s.isReadInto(p.node) || p.node.Parent.Is("statement")
	})
}

// conditions returns what the line's branches and loops test.
func (s *Site) conditions() []Part { return s.partsOf(s.Conditions()) }
