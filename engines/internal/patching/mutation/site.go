package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// Site is one line of a program.
type Site struct {
	*Program
	Index int // in File.Code
	Line  syntax.Line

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

var expressions = strings.Fields(`name number string char null true false parentheses binary chain unary choice cast call index
	member list tuple set dictionary list_comprehension generator_expression object_creation_expression`)

// Site returns the line at File.Code[index].
func (p *Program) Site(index int) *Site {
	line := p.File.Code[index]
	s := &Site{Program: p, Index: index, Line: line, texts: syntax.Texts(line.Tokens), visible: p.File.Visible(line.Span())}
	s.owners = slices.Repeat([]*syntax.Node{p.root}, len(line.Tokens))
	if s.function = p.root; len(line.Tokens) <= MaxLineTokens {
		s.descend(p.root)
	}
	s.findVariables()
	return s
}

func (s *Site) descend(n *syntax.Node) {
	span := s.Line.Span()
	if n.End <= span.Start || n.Start >= span.End {
		return
	}
	part := s.part(n)
	for i := max(part.From, 0); i < min(part.To, len(s.owners)); i++ {
		s.owners[i] = n
	}
	if n.Is("function") {
		s.function = n
	}
	if s.whole(part) && isValue(n) {
		s.parts = append(s.parts, part)
	}
	if !n.Is("string", "char") {
		for _, child := range n.Children {
			s.descend(child)
		}
	}
}

func (s *Site) part(n *syntax.Node) Part {
	first := s.File.TokenFrom(s.Line.Tokens[0].Start)
	return Part{n, s.File.TokenFrom(n.Start) - first, s.File.TokenFrom(n.End) - first}
}

func (s *Site) whole(p Part) bool { return 0 <= p.From && p.From < p.To && p.To <= len(s.texts) }

// children returns a node's, if all of them are on the line.
func (s *Site) children(n *syntax.Node) (parts []Part) {
	for _, child := range n.Items() {
		if parts = append(parts, s.part(child)); !s.whole(parts[len(parts)-1]) {
			return nil
		}
	}
	return parts
}

func (s *Site) tokens(p Part) []syntax.Token { return s.Line.Tokens[p.From:p.To:p.To] }

// isValue leaves out the names that declare or label something, and the brackets that a statement needs.
func isValue(n *syntax.Node) bool {
	return n.Is(expressions...) && !among(n.Field, "function name declarator type") && !n.Parent.Is("parameters", "lambda_parameters") &&
		(n.Field != "condition" || !n.Is("parentheses"))
}

// isTarget reports whether a value is written to.
func isTarget(n *syntax.Node) bool {
	return n.Field == "left" && n.Parent.Is("assign", "each", "for_in_clause") || n.Parent.Is("update", "pattern_list") ||
		n.Parent.Is("unary") && n.Parent.Does("&")
}

// isCondition reports whether a value is all that a branch or a loop tests.
func isCondition(n *syntax.Node) bool {
	outer := n
	for outer.Parent.Is("parentheses") {
		outer = outer.Parent
	}
	return outer.Field == "condition" || outer.Parent.Is("if_clause") || outer.Parent.Is("choice") && outer.Parent.Get("condition") == nil && outer.Parent.Item(1) == outer
}

// isTest reports whether a value is true or false.
func isTest(n *syntax.Node) bool {
	return isCondition(n) || n.Is("chain") || n.Outer().Does("&&", "||", "and", "or", "!", "not") ||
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
func (s *Site) Conditions() []Part {
	return slices.DeleteFunc(slices.Clone(s.parts), func(p Part) bool { return !isCondition(p.node) || p.node.Is("parentheses") })
}

// Call is a call on the line.
type Call struct {
	Open, Close int // its brackets' tokens
	Arguments   []Part
}

// Calls returns the line's.
func (s *Site) Calls() (calls []Call) {
	for _, p := range s.parts {
		if list := p.node.Get("arguments"); list.Is("argument_list") && s.texts[p.To-1] == ")" {
			calls = append(calls, Call{s.part(list).From, p.To - 1, s.children(list)})
		}
	}
	return calls
}
