package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// Site is one line of a program, with the variables that it can use and the edits that are offered there.
type Site struct {
	*Program
	*site.Site

	texts     []string
	owners    []*syntax.Node // the innermost that holds each token
	parts     []Part
	function  *syntax.Node // or the whole file
	visible   map[string]syntax.Symbol
	variables []*variable // nearest first
	named     map[string]*variable

	rules  []Rule
	offers []offer
}

// Part is an expression that starts and ends on the line: its tokens From up to To.
type Part struct {
	node     *syntax.Node
	From, To int
}

// Site returns the line at File.Code[index].
func (p *Program) Site(index int) *Site {
	line := p.Lines.Site(index)
	s := &Site{Program: p, Site: line, texts: line.Texts, owners: line.Owners, function: line.Function}
	s.visible = p.File.Visible(line.Line.Span())
	s.parts = s.partsOf(line.Values)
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

func (s *Site) whole(p Part) bool { return s.Holds(p.node) }

// children returns a node's children if all of them are on the line.
func (s *Site) children(n *syntax.Node) []Part { return s.partsOf(s.Children(n)) }

func (s *Site) tokens(p Part) []syntax.Token { return s.Line.Tokens[p.From:p.To:p.To] }

func isValue(n *syntax.Node) bool { return site.IsValue(n) }

// isTarget reports whether a value is written to.
func isTarget(n *syntax.Node) bool {
	return n.Field == "left" && n.Parent.Is("assign", "each", "for_in_clause") || n.Parent.Is("update", "pattern_list") ||
		n.Parent.Is("unary") && n.Parent.Does("&")
}

// isTest reports whether a value is true or false.
func isTest(n *syntax.Node) bool {
	return site.IsCondition(n) || n.Is("chain") || n.Outer().Does("&&", "||", "and", "or", "!", "not") ||
		n.Inner().Does("&&", "||", "and", "or", "!", "not", "<", "<=", ">", ">=", "==", "!=", "in", "not in", "is", "is not")
}

// amounts returns the parts that are read and might be numbers.
func (s *Site) amounts() []Part {
	return slices.DeleteFunc(s.readings(), func(p Part) bool {
		v := s.named[s.texts[p.From]]
		return isTest(p.node) || p.node.Field == "object" || p.node.Does("&") || p.node.Is("name") && v != nil && strings.HasSuffix(v.Type, "*") ||
			!p.node.Is("name", "parentheses", "binary", "unary", "cast", "call", "index", "member")
	})
}

// readings returns the parts whose value is used.
func (s *Site) readings() []Part {
	return slices.DeleteFunc(slices.Clone(s.parts), func(p Part) bool { return isTarget(p.node) || p.node.Parent.Is("statement") })
}

// Conditions returns what the line's branches and loops test.
func (s *Site) Conditions() []Part { return s.partsOf(s.Site.Conditions()) }

// Call is a call on the line.
type Call struct {
	Open, Close int // its brackets' tokens
	Arguments   []Part
}

// Calls returns the calls on the line, with their arguments as parts.
func (s *Site) Calls() (calls []Call) {
	for _, c := range s.Site.Calls() {
		calls = append(calls, Call{c.Open, c.Close, s.partsOf(c.Arguments)})
	}
	return calls
}
