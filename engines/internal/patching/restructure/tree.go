package restructure

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
)

var (
	loops       = []string{"for", "each", "while", "do"}
	compound    = []string{"for", "each", "while", "do", "if"}
	jumps       = []string{"return", "break", "continue"}
	comparisons = strings.Fields("< <= > >= == !=")
	simple      = strings.Fields("statement declaration return break continue pass_statement")
)

// isStatement reports whether a node is one that can be moved. An "else if" is part of the statement before it.
func (p *Program) isStatement(n *syntax.Node) bool {
	isKind := n.Is(simple...) || n.Is(compound...)
	return isKind && len(n.Tokens()) > 0 && (p.isListed(n) || isBraceless(n))
}

// isListed reports whether a node is in a list of statements.
func (p *Program) isListed(n *syntax.Node) bool {
	return n.Parent.Is("block") || p.File.Language.Offside && n.Parent == p.Root
}

// isBraceless reports whether a statement is the whole body of another, with no block around it.
func isBraceless(n *syntax.Node) bool {
	isElse := n.Field == "alternative" || n.Parent.Is("else")
	return !n.Is("block", "else") && (n.Field == "body" || n.Field == "consequence" || isElse && !n.Is("if"))
}

// siblings returns the statements of a statement's own list, and its place among them.
func (p *Program) siblings(n *syntax.Node) (all []*syntax.Node, index int) {
	if !p.isListed(n) {
		return []*syntax.Node{n}, 0
	}
	return n.Parent.Children, slices.Index(n.Parent.Children, n)
}

// owner returns the statement that holds a statement, within its function.
func (p *Program) owner(n *syntax.Node) *syntax.Node {
	for n = n.Parent; n != nil && !n.Is("function", "class"); n = n.Parent {
		if n.Is(compound...) && p.isStatement(n) {
			return n
		}
	}
	return nil
}

// bodiesOf returns the statements of each of a statement's branches, or of its loop.
func bodiesOf(n *syntax.Node) (bodies [][]*syntax.Node) {
	if !n.Is(compound...) && !n.Is("else") {
		return nil
	}
	for _, child := range n.Children {
		switch {
		case child.Is("block") && len(child.Children) > 0:
			bodies = append(bodies, child.Children)
		case isBraceless(child):
			bodies = append(bodies, []*syntax.Node{child})
		case child.Is("else", "if"):
			bodies = append(bodies, bodiesOf(child)...)
		}
	}
	return bodies
}

// hasElse reports whether every way through a branch is covered.
func hasElse(branch *syntax.Node) bool {
	last := branch.Item(-1)
	if last.Is("else") && last.Item(0).Is("if") {
		last = last.Item(0)
	}
	if last.Is("if") && !isBraceless(last) {
		return hasElse(last)
	}
	return last.Is("else") || last.Field == "alternative"
}

// scope returns the function that holds a node, or else the whole file.
func (p *Program) scope(n *syntax.Node) *syntax.Node {
	if function := n.Within("function"); function != nil {
		return function
	}
	return p.Root
}

// uses returns the places in a node where a variable is named.
func uses(n *syntax.Node, name string) (found []*syntax.Node) {
	for use := range n.All("name") {
		if use.Text() == name && (use.Field != "name" || !use.Parent.Is("member", "call")) {
			found = append(found, use)
		}
	}
	return found
}

// changed returns the variables that a node assigns or steps.
func changed(n *syntax.Node) (names []string) {
	for change := range n.All("assign", "update") {
		if target := change.Item(0); target.Is("name") && !slices.Contains(names, target.Text()) {
			names = append(names, target.Text())
		}
	}
	return names
}

// interact reports whether the order of two pieces of code could matter.
func interact(a, b []syntax.Token) bool {
	acts := func(t syntax.Token) bool { return t.Text == "(" || slices.Contains(jumps, t.Text) }
	isShared := func(t syntax.Token) bool {
		return t.Kind == syntax.Name && slices.ContainsFunc(b, func(other syntax.Token) bool { return other.Text == t.Text })
	}
	return slices.ContainsFunc(a, isShared) || slices.ContainsFunc(a, acts) && slices.ContainsFunc(b, acts)
}

// isNumber reports whether the program declares or uses a variable only as a number might be.
func (p *Program) isNumber(at *syntax.Node, name string) bool {
	symbol, known := p.File.Visible(at.Span)[name]
	return known && !strings.HasSuffix(symbol.Type, "*") && p.Count(name, "[")+p.Count(name, ".") == 0
}
