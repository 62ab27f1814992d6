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

	// effects are the kinds of expression that may change something.
	effects = []string{
		"call", "update", "assign", "named_expression", "object_creation_expression", "new_expression", "yield", "await",
	}
	// branchings are the kinds of node, other than an if, that may run only some of their parts.
	branchings = []string{
		"choice", "try", "switch_statement", "switch_expression", "match_statement", "lambda", "function",
	}
)

func sides(n *node) (left, right *node) { return n.Get("left"), n.Get("right") }

// Arguments returns those of a call, each with any parentheses around it.
func Arguments(call *node) []*node {
	if list := call.Get("arguments"); list.Is("argument_list") {
		return list.Items()
	}
	return nil
}

// Argument returns one of a call's arguments without its parentheses, or nil if there are too few.
func Argument(call *node, i int) *node {
	if i >= len(Arguments(call)) {
		return nil
	}
	return Arguments(call)[i].Inner()
}

// Receiver returns what a method is called on.
func Receiver(call *node) *node {
	if !call.Is("call") {
		return nil
	}
	if function := call.Get("function"); function.Is("member") {
		return function.Get("object")
	}
	return call.Get("object")
}

// CallsMethod reports whether a node calls a method of one of these names on some object.
func CallsMethod(call *node, names ...string) bool {
	return Receiver(call) != nil && slices.Contains(names, call.Name())
}

// receives reports whether a method of one of these names is called on a mention.
func receives(mention *node, names ...string) bool {
	call := mention.Within("call")
	return Receiver(call) == mention && CallsMethod(call, names...)
}

// statements returns the statements of a body, which need not be a block.
func statements(body *node) []*node {
	if body == nil || body.Is("block") {
		return body.Items()
	}
	return []*node{body}
}

func lastStatement(body *node) *node {
	if all := statements(body); len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// firstStatement returns the first in a function, after any docstring.
func firstStatement(function *node) *node {
	first := statements(function.Get("body"))[0]
	if first.Item(0).Is("string") {
		return first.Sibling(1)
	}
	return first
}

// endsLoop reports whether a body ends with a break or a return.
func endsLoop(body *node) bool { return lastStatement(body).Is("break", "return") }

// elseOf returns the body of an if's else, or the if that continues its chain.
func elseOf(branch *node) *node {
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

// assignedTo returns what an expression's value is assigned to, if anything.
func assignedTo(value *node) *node {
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

// equals reports whether a node is a certain whole number.
func equals(n *node, value int64) bool {
	got, ok := integer(n)
	return ok && got == value
}

func isLiteral(n *node) bool {
	negativeNumber := n.Is("unary") && n.Does("-") && n.Item(0).Is("number")
	return negativeNumber || n.Is("number", "char", "string")
}

func isAddress(n *node) bool     { return n.Is("unary") && n.Does("&") }
func isDereference(n *node) bool { return n.Is("unary") && n.Does("*") }

// isLoopedOver reports whether an expression is what a for-each loop goes through.
func isLoopedOver(n *node) bool { return n.Outer().Is("each") && n.Field == "right" }

// terms returns the operands of a run of one operator, such as a + b + c.
func terms(n *node, operator string) []*node {
	if !n.Is("binary") || !n.Does(operator) {
		return []*node{n}
	}
	return append(terms(n.Get("left"), operator), terms(n.Get("right"), operator)...)
}

// every reports whether all of some nodes match.
func every(nodes []*node, matches func(*node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return !matches(n) })
}

// isPure reports whether working an expression out twice must give the same result.
func isPure(n *node) bool {
	return n != nil && !n.Has(effects...)
}

// contains reports whether a region has an expression with the same tokens as another.
func contains(region, like *node) bool {
	return region.Find(func(n *node) bool { return like.Same(n) && !isLabel(n) }) != nil
}

// isLabel reports whether a name is that of a member or a keyword argument, or follows "std::", and so is not
// a variable's.
func isLabel(n *node) bool {
	isLibrarys := n.Parent.Is("qualified_identifier") && n.Parent.Get("scope").Text() == "std"
	return n.Field == "name" && (isLibrarys || n.Parent.Is("member", "call", "keyword_argument"))
}

// isCondition reports whether an expression is used for its truth alone.
func isCondition(n *node) bool {
	outer := n.Outer()
	if outer.Does(logical...) || outer.Does("!", "not") {
		return isCondition(outer)
	}
	return outer.Is("if", "while", "do", "for", "choice") && outer.Get("condition") == n
}

// mayBeSkipped reports whether a node, inside a region, may be skipped when the region runs.
func mayBeSkipped(n, region *node) bool {
	for ; n != nil && n != region; n = n.Parent {
		switch parent := n.Parent; {
		case parent.Is("if") && n.Field != "condition", parent.Does(logical...) && n.Field == "right":
			return true
		case parent.Is(branchings...) && parent != region:
			return true
		}
	}
	return false
}

// followsJump reports whether a jump in a region comes before a node.
func followsJump(n, region *node) bool {
	jump := region.Find(func(inner *node) bool { return inner.Is(jumps...) })
	return jump != nil && jump.End <= n.Start
}
