// Package site describes the line that is being patched, and turns a rewritten line into a patch.
// It does not know how a line is rewritten, or which line is faulty.
package site

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// MaxTokens is far above the length of a line of logic. A longer line is data, and is not patched.
const MaxTokens = 120

// Site is one line of a program.
type Site struct {
	*Program
	Index int // in File.Code
	Line  syntax.Line

	Texts    []string       // of the line's tokens
	Owners   []*syntax.Node // the innermost node that holds each token
	Values   []*syntax.Node // the expressions that start and end on the line, outermost first
	Function *syntax.Node   // the one that holds the line, or else the whole file
}

// Site returns the line at File.Code[index].
func (p *Program) Site(index int) *Site {
	line := p.File.Code[index]
	s := &Site{
		Program:  p,
		Index:    index,
		Line:     line,
		Texts:    syntax.Texts(line.Tokens),
		Owners:   slices.Repeat([]*syntax.Node{p.Root}, len(line.Tokens)),
		Function: p.Root,
	}
	if !s.TooLong() {
		s.descend(p.Root)
	}
	return s
}

// TooLong reports whether the line has more than MaxTokens.
func (s *Site) TooLong() bool { return len(s.Line.Tokens) > MaxTokens }

// descend records the owners, the values and the function that lie at or below a node.
func (s *Site) descend(n *syntax.Node) {
	span := s.Line.Span()
	if n.End <= span.Start || n.Start >= span.End {
		return
	}
	from, to := s.Range(n)
	for i := max(from, 0); i < min(to, len(s.Owners)); i++ {
		s.Owners[i] = n
	}
	if n.Is("function") {
		s.Function = n
	}
	if s.Holds(n) && IsValue(n) {
		s.Values = append(s.Values, n)
	}
	if !n.Is("string", "char") {
		for _, child := range n.Children {
			s.descend(child)
		}
	}
}

// Range returns a node's first token and the one after its last, counted from the start of the line.
func (s *Site) Range(n *syntax.Node) (from, to int) {
	first := s.File.TokenFrom(s.Line.Tokens[0].Start)
	return s.File.TokenFrom(n.Start) - first, s.File.TokenFrom(n.End) - first
}

// Holds reports whether a node starts and ends on the line.
func (s *Site) Holds(n *syntax.Node) bool {
	from, to := s.Range(n)
	return 0 <= from && from < to && to <= len(s.Texts)
}

// Children returns a node's children if all of them are on the line, and otherwise none.
func (s *Site) Children(n *syntax.Node) []*syntax.Node {
	children := n.Items()
	for _, child := range children {
		if !s.Holds(child) {
			return nil
		}
	}
	return children
}

// Conditions returns what the line's branches and loops test.
func (s *Site) Conditions() (conditions []*syntax.Node) {
	for _, n := range s.Values {
		if IsCondition(n) && !n.Is("parentheses") {
			conditions = append(conditions, n)
		}
	}
	return conditions
}

// Call is a call on the line.
type Call struct {
	Open, Close int // its brackets, counted from the start of the line
	Arguments   []*syntax.Node
}

// Calls returns the calls that start and end on the line.
func (s *Site) Calls() (calls []Call) {
	for _, n := range s.Values {
		list := n.Get("arguments")
		_, end := s.Range(n)
		if list.Is("argument_list") && s.Texts[end-1] == ")" {
			open, _ := s.Range(list)
			calls = append(calls, Call{Open: open, Close: end - 1, Arguments: s.Children(list)})
		}
	}
	return calls
}

var (
	expressionKinds = strings.Fields(`name number string char null true false parentheses binary chain unary choice
		cast call index member list tuple set dictionary list_comprehension generator_expression
		object_creation_expression`)
	labelFields = []string{"function", "name", "declarator", "type"}
)

// IsValue reports whether a node is an expression. That leaves out the names that declare or label something, and
// the brackets that a statement needs.
func IsValue(n *syntax.Node) bool {
	if !n.Is(expressionKinds...) {
		return false
	}
	labels := slices.Contains(labelFields, n.Field) || n.Parent.Is("parameters", "lambda_parameters")
	requiredBrackets := n.Field == "condition" && n.Is("parentheses")
	return !labels && !requiredBrackets
}

// IsCondition reports whether a value is all that a branch or a loop tests.
func IsCondition(n *syntax.Node) bool {
	for n.Parent.Is("parentheses") {
		n = n.Parent
	}
	if n.Field == "condition" || n.Parent.Is("if_clause") {
		return true
	}
	// In "a if b else c" the grammar does not name the condition, which is the second of the three.
	return n.Parent.Is("choice") && n.Parent.Get("condition") == nil && n.Parent.Item(1) == n
}
