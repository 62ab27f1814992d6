package gist

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

type node = syntax.Node

// edit says what the change of one statement, or of its head, into another corrects.
func (c comparison) edit(old, fresh *node) (fault, broadly Fault) {
	switch {
	case old.Is("if") && fresh.Is("while") && same(old.Get("condition"), fresh.Get("condition")):
		return shouldRepeat, Unknown
	case old.Is("while") && fresh.Is("if") && same(old.Get("condition"), fresh.Get("condition")):
		return shouldNotRepeat, Unknown
	case c.onlyPrints(old) && fresh.Is("return") && same(firstGiven(old.Item(0)), fresh.Item(0)):
		return printsForReturn, Unknown
	case old.Is("statement") && !old.Item(0).Is("assign") && same(old.Item(0), keptValue(fresh)):
		return discardsResult, Unknown
	case old.Kind != fresh.Kind:
		return Unknown, Unknown
	case old.Is(loops...):
		return c.loopFault(old, fresh), wrongLoop
	case old.Is("if"):
		if same(old.Get("condition"), fresh.Get("condition")) {
			return Unknown, Unknown
		}
		return c.conditionFault(old.Get("condition"), fresh.Get("condition")), wrongCondition
	}
	a, b := difference(old, fresh)
	broadly = c.purpose(a, b)
	switch {
	case broadly == wrongReading:
		return wrongReading, wrongReading
	case broadly == wrongOutput && a.Is("string") && b.Is("string") && isPrinted(a):
		return textFault(a, b), wrongOutput
	}
	return cmp.Or(c.fractionFault(a, b), c.declarationFault(a, b), c.partFault(a, b), broadly), broadly
}

func firstGiven(call *node) *node {
	if _, given := call.Invocation(); len(given) > 0 {
		return given[0].Inner()
	}
	return nil
}

// keptValue returns the value that a statement returns or assigns, or nil.
func keptValue(statement *node) *node {
	switch {
	case statement.Is("return"):
		return statement.Item(0)
	case statement.Is("statement") && statement.Item(0).Is("assign"):
		return statement.Item(0).Get("right")
	}
	return nil
}

// same reports whether two nodes have the same tokens, or are both absent.
func same(a, b *node) bool { return a == b || a.Same(b) }

// parts returns a node's children, less the statements in it.
func parts(n *node) []*node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *node) bool {
		return child.Is("block") || isUnit(child)
	})
}

// difference returns the smallest parts of two nodes outside which they are the same.
func difference(a, b *node) (*node, *node) {
	for a.Kind == b.Kind && !a.Is("string") && slices.Equal(frame(a), frame(b)) {
		as, bs := parts(a), parts(b)
		var differing []int
		for i := range min(len(as), len(bs)) {
			if !as[i].Same(bs[i]) {
				differing = append(differing, i)
			}
		}
		if len(as) != len(bs) || len(differing) != 1 {
			break
		}
		a, b = as[differing[0]], bs[differing[0]]
	}
	return a, b
}

// frame returns the tokens of a node that are in none of its children.
func frame(n *node) (texts []string) {
	for _, t := range n.Tokens() {
		holds := func(child *node) bool { return child.Start < t.End && t.Start < child.End }
		if !slices.ContainsFunc(n.Children, holds) {
			texts = append(texts, t.Text)
		}
	}
	return texts
}

// purpose returns the vaguest fault of a part of a statement, which goes by what the part is for.
func (c comparison) purpose(a, b *node) Fault {
	inCall := Unknown
	for n, m := a, b; n != nil && m != nil; n, m = n.Parent, m.Parent {
		switch {
		case calls(n, c.Reads) && calls(m, c.Reads):
			return wrongReading
		case calls(n, c.Prints) && calls(m, c.Prints):
			return wrongOutput
		case n.Is("return"):
			return cmp.Or(inCall, wrongResult)
		case n.Is("assign", "variable") && m.Kind == n.Kind && same(target(n), target(m)):
			return cmp.Or(inCall, wrongValue)
		case n.Is("call") && n.Get("arguments").Holds(a):
			inCall = wrongArguments
		case isUnit(n):
			return inCall
		}
	}
	return Unknown
}

// target returns what an assignment or a declaration gives a value to.
func target(n *node) *node {
	return cmp.Or(n.Get("left"), n.Get("declarator"), n.Get("name"), n.Get("argument"), n.Item(0))
}

func sameOperands(a, b *node) bool {
	return a.Kind == b.Kind && a.Is("binary", "assign") &&
		same(a.Get("left"), b.Get("left")) && same(a.Get("right"), b.Get("right"))
}

var arithmetic = strings.Fields("+ - * / % // ** += -= *= /= %= //= = ++ --")

// partFault recognises a change to a small part of an expression.
func (c comparison) partFault(a, b *node) Fault {
	for n, m := a, b; n.Parent != nil && m.Parent != nil && !isUnit(n); n, m = n.Parent, m.Parent {
		if n.Field != "index" || !n.Parent.Is("index") {
			continue
		}
		if by, ok := linearOf(m).minus(linearOf(n)).constant(); ok && (by == 1 || by == -1) {
			return indexOffByOne
		}
		return wrongElement
	}
	isCalled := func(n *node) bool {
		if n.Field == "name" && n.Parent.Is("member") {
			n = n.Parent
		}
		return n.Parent.Is("call") && (n.Field == "function" || n.Field == "name")
	}
	names := a.Is("name") && b.Is("name")
	steps := a.Is("update") && b.Is("update") && same(target(a), target(b))
	switch {
	case names && isCalled(a):
		return wrongFunction
	case names && a.Field != "name" && isVariable(c.old.file, a) && isVariable(c.fresh.file, b):
		return wrongVariable
	case a.Is("number") && b.Is("number"):
		return wrongNumber
	case (sameOperands(a, b) || steps) && a.Does(arithmetic...) && b.Does(arithmetic...):
		return wrongOperation
	case sameOperands(a, b) && differsOnlyAtBoundary(a, b):
		return wrongBoundary
	case a.Is("binary") && b.Inner().Is("binary") && withoutParentheses(a) == withoutParentheses(b):
		return wrongGrouping
	case areSwapped(a, b):
		return swapped
	}
	return Unknown
}

func isVariable(file *syntax.File, name *node) bool {
	symbol, ok := file.Visible(name.Span)[name.Text()]
	return ok && symbol.Role == syntax.Variable
}

// withoutParentheses returns the tokens of an expression, less the parentheses that only group.
func withoutParentheses(n *node) string {
	grouping := map[int]bool{}
	for group := range n.All("parentheses") {
		grouping[group.Start], grouping[group.End-1] = true, true
	}
	return textOf(slices.DeleteFunc(slices.Clone(n.Tokens()), func(t syntax.Token) bool { return grouping[t.Start] }))
}

func areSwapped(a, b *node) bool {
	as, bs := parts(a), parts(b)
	if a.Kind != b.Kind || len(as) != len(bs) || !slices.Equal(frame(a), frame(b)) {
		return false
	}
	var differing []int
	for i := range as {
		if !as[i].Same(bs[i]) {
			differing = append(differing, i)
		}
	}
	return len(differing) == 2 && as[differing[0]].Same(bs[differing[1]]) && as[differing[1]].Same(bs[differing[0]])
}
