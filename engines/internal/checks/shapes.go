package checks

import (
	"slices"
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

var (
	loops       = []string{"for", "each", "while", "do"}
	jumps       = []string{"return", "break", "continue", "throw", "goto_statement"}
	orderings   = []string{"<", "<=", ">", ">="}
	comparisons = []string{"<", "<=", ">", ">=", "==", "!="}
	logical     = []string{"&&", "||", "and", "or"}
)

func sides(n *node) (left, right *node) { return n.Get("left"), n.Get("right") }

func arguments(call *node) []*node {
	if list := call.Get("arguments"); list.Is("argument_list") {
		return list.Items()
	}
	return nil
}

func argument(call *node, i int) *node {
	if i >= len(arguments(call)) {
		return nil
	}
	return arguments(call)[i].Inner()
}

// receiver returns what a method is called on.
func receiver(call *node) *node {
	if !call.Is("call") {
		return nil
	}
	if function := call.Get("function"); function.Is("member") {
		return function.Get("object")
	}
	return call.Get("object")
}

func method(call *node, names ...string) bool {
	return receiver(call) != nil && slices.Contains(names, call.Name())
}

// statements returns those of a body, which need not be a block.
func statements(body *node) []*node {
	if body == nil || body.Is("block") {
		return body.Items()
	}
	return []*node{body}
}

func last(body *node) *node {
	if all := statements(body); len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// otherwise returns the body of an if's else, or the if that continues its chain.
func otherwise(branch *node) *node {
	next := branch.Get("alternative")
	if branch.Field == "alternative" && branch.Tokens()[0].Text == "elif" {
		next = branch.Sibling(1)
	}
	if next.Is("else") {
		return next.Item(0)
	}
	return next
}

// assignment returns the target and value of a statement that is a plain assignment or declares one variable.
func assignment(statement *node) (target, value *node) {
	inner := statement.Item(-1)
	switch {
	case statement.Is("statement") && inner.Is("assign") && inner.Does("="):
		return sides(inner)
	case statement.Is("assign") && statement.Does("="):
		return sides(statement)
	case statement.Is("declaration") && inner.Is("variable") && statement.Get("declarator") == inner:
		return inner.Item(0), inner.Get("value")
	}
	return nil, nil
}

// stored returns what an expression's value is assigned to, if anything.
func stored(value *node) *node {
	switch outer := value.Outer(); {
	case outer.Is("assign") && outer.Get("right") == value:
		return outer.Get("left")
	case outer.Is("variable") && outer.Get("value") == value:
		return outer.Item(0)
	}
	return nil
}

// integer returns the value of a whole number or a character, as written.
func integer(n *node) (int64, bool) {
	text := strings.Join(syntax.Texts(n.Tokens()), "")
	if n.Is("char") && len(text) == 3 {
		return int64(text[1]), true
	}
	value, err := strconv.ParseInt(strings.TrimRight(text, "uUlL"), 0, 64)
	return value, err == nil
}

func equals(n *node, value int64) bool {
	got, ok := integer(n)
	return ok && got == value
}

func literal(n *node) bool {
	return n.Is("number", "char", "string") || n.Does("-") && n.Is("unary") && n.Item(0).Is("number")
}

// pure reports whether working an expression out twice must give the same result.
func pure(n *node) bool {
	return n != nil && !n.Has("call", "update", "assign", "named_expression", "object_creation_expression", "yield", "await")
}

func contains(region, like *node) bool {
	return region.Find(func(n *node) bool { return like.Same(n) && !label(n) }) != nil
}

// label reports whether a name is that of a member or a keyword argument, and so not a variable's.
func label(n *node) bool {
	return n.Field == "name" && n.Parent.Is("member", "call", "keyword_argument")
}

// tested reports whether an expression is used for its truth alone.
func tested(n *node) bool {
	outer := n.Outer()
	if outer.Does(logical...) || outer.Does("!", "not") {
		return tested(outer)
	}
	return outer.Is("if", "while", "do", "for", "choice") && outer.Get("condition") == n
}

// guarded reports whether a node, inside a region, may be skipped when the region runs.
func guarded(n, region *node) bool {
	for ; n != nil && n != region; n = n.Parent {
		switch p := n.Parent; {
		case p.Is("if") && n.Field != "condition", p.Does(logical...) && n.Field == "right":
			return true
		case p.Is("choice", "try", "switch_statement", "switch_expression", "match_statement", "lambda", "function") && p != region:
			return true
		}
	}
	return false
}

// interrupted reports whether a jump in a region comes before a node.
func interrupted(n, region *node) bool {
	jump := region.Find(func(inner *node) bool { return inner.Is(jumps...) })
	return jump != nil && jump.End <= n.Start
}
