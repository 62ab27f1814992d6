package syntax

import (
	"iter"
	"slices"
	"strings"

	"darn/analysis"
)

// Node is a piece of a program's tree. Where the grammars agree in meaning and differ in names, Kind and
// Field are shared ones, so that one rule can read all languages. Otherwise they are tree-sitter's.
//
// Every method takes a nil node, so a path through the tree needs no test at each step.
type Node struct {
	analysis.Span
	Kind, Field string
	Parent      *Node
	Children    []*Node // without comments and punctuation

	operator *Node
	file     *File
}

// Is reports whether the node is of one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Get returns the first child in a field, without the parentheses around it.
func (n *Node) Get(field string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Field == field {
				return child.Inner()
			}
		}
	}
	return nil
}

// Items returns the children.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Item returns a child without the parentheses around it. A negative index counts from the end.
func (n *Node) Item(i int) *Node {
	if i < 0 {
		i += len(n.Items())
	}
	if i < 0 || i >= len(n.Items()) {
		return nil
	}
	return n.Children[i].Inner()
}

// Inner returns what is inside the node's parentheses, if it has any.
func (n *Node) Inner() *Node {
	for n.Is("parentheses") && len(n.Children) == 1 {
		n = n.Children[0]
	}
	return n
}

// Outer returns the nearest ancestor that is not a pair of parentheses.
func (n *Node) Outer() *Node {
	for n != nil {
		n = n.Parent
		if !n.Is("parentheses") {
			break
		}
	}
	return n
}

// Within returns the nearest ancestor of one of the kinds.
func (n *Node) Within(kinds ...string) *Node {
	for n != nil {
		n = n.Parent
		if n.Is(kinds...) {
			break
		}
	}
	return n
}

// Sibling returns the node so many places after this one.
func (n *Node) Sibling(distance int) *Node {
	if n == nil || n.Parent == nil {
		return nil
	}
	all := n.Parent.Children
	i, _ := slices.BinarySearchFunc(all, n.Start, func(other *Node, start int) int { return other.Start - start })
	i += distance
	if i < 0 || i >= len(all) {
		return nil
	}
	return all[i]
}

// Holds reports whether another node is this one or inside it.
func (n *Node) Holds(other *Node) bool {
	return n != nil && other != nil && n.Start <= other.Start && other.End <= n.End
}

// All yields the node and its descendants in the order of the text: those of the kinds, or every one.
func (n *Node) All(kinds ...string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(kinds, yield) }
}

func (n *Node) walk(kinds []string, yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	if (len(kinds) == 0 || n.Is(kinds...)) && !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(kinds, yield) {
			return false
		}
	}
	return true
}

// Find returns the first of the node and its descendants that matches.
func (n *Node) Find(matches func(*Node) bool) *Node {
	for inner := range n.All() {
		if matches(inner) {
			return inner
		}
	}
	return nil
}

// Has reports whether the node or a descendant is of one of the kinds.
func (n *Node) Has(kinds ...string) bool {
	return n.Find(func(inner *Node) bool { return inner.Is(kinds...) }) != nil
}

// Operator returns the node's operator as a node of its own, whose kind is its text.
func (n *Node) Operator() *Node {
	if n == nil {
		return nil
	}
	return n.operator
}

// Does reports whether the node's operator is one of these.
func (n *Node) Does(operators ...string) bool { return n.Operator().Is(operators...) }

// Text returns the node as it was written.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.file.Text[n.Start:n.End]
}

// Tokens returns the tokens that start in the node.
func (n *Node) Tokens() []Token {
	if n == nil {
		return nil
	}
	return n.file.Tokens[n.file.TokenFrom(n.Start):n.file.TokenFrom(n.End)]
}

// Same reports whether two nodes have the same tokens.
func (n *Node) Same(other *Node) bool {
	return n != nil && other != nil && n.Kind == other.Kind &&
		slices.EqualFunc(n.Tokens(), other.Tokens(), func(a, b Token) bool { return a.Text == b.Text })
}

// Line returns the number of the line on which the node starts.
func (n *Node) Line() int { return n.file.Lines.At(n.Start) }

// Name returns what a function or class is called, or what a call calls, without any object, class or
// namespace before it.
func (n *Node) Name() string {
	switch {
	case n.Is("name", "destructor_name", "operator_name"),
		n.Is("field_identifier") && n.Parent.Is("function_declarator"):
		return n.Text()
	case n.Get("name").Is("qualified_identifier", "template_function", "template_method", "template_type"):
		return n.Get("name").Name()
	case n.Is("call") && n.Get("name") == nil:
		return n.Get("function").Name()
	case n.Get("declarator") != nil:
		return n.Get("declarator").Name()
	}
	return strings.TrimSpace(n.Get("name").Text())
}
