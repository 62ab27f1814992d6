package gist

import "cmp"

var (
	opposites = map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}
	mirrors   = map[string]string{"<": ">", ">": "<", "<=": ">=", ">=": "<="}
	loosened  = map[string]string{"<": "<=", ">": ">="}
)

func operatorOf(n *node) string { return n.Operator().Text() }

func isAnd(n *node) bool { return n.Is("binary") && n.Does("&&", "and") }
func isOr(n *node) bool  { return n.Is("binary") && n.Does("||", "or") }
func isNot(n *node) bool { return n.Is("unary") && n.Does("!", "not") }

func (c comparison) conditionFault(old, fresh *node) Fault {
	if old == nil || fresh == nil {
		return wrongCondition
	}
	a, b := difference(old, fresh)
	switch {
	case sameOperands(a, b) && differsOnlyAtBoundary(a, b):
		return wrongBoundary
	case a.Is("assign") && b.Does("==") && same(a.Get("left"), b.Get("left")):
		return assignsInCondition
	case areOpposite(old, fresh):
		return reversedCondition
	case implies(fresh, old) && !implies(old, fresh):
		return tooWide
	case implies(old, fresh) && !implies(fresh, old):
		return tooNarrow
	}
	return cmp.Or(c.fractionFault(a, b), c.partFault(a, b), wrongCondition)
}

func differsOnlyAtBoundary(a, b *node) bool {
	x, y := operatorOf(a), operatorOf(b)
	return x != "" && y != "" && (loosened[x] == y || loosened[y] == x)
}

// areOpposite reports whether one condition is the other negated, or a comparison turned round.
func areOpposite(a, b *node) bool {
	if isNot(a) && same(a.Get("argument"), b) || isNot(b) && same(b.Get("argument"), a) {
		return true
	}
	x, y := operatorOf(a), operatorOf(b)
	return sameOperands(a, b) && y != "" && (opposites[x] == y || mirrors[x] == y)
}

// implies reports whether b is sure to hold whenever a does, to judge by their form.
func implies(a, b *node) bool {
	switch {
	case same(a, b):
		return true
	case isOr(a):
		return implies(a.Get("left"), b) && implies(a.Get("right"), b)
	case isAnd(b):
		return implies(a, b.Get("left")) && implies(a, b.Get("right"))
	case isAnd(a) && (implies(a.Get("left"), b) || implies(a.Get("right"), b)):
		return true
	case isOr(b):
		return implies(a, b.Get("left")) || implies(a, b.Get("right"))
	}
	gain, ok := slackGained(a, b)
	return ok && gain > 0
}

// slackOf returns the sum that is above zero just when an ordering of whole numbers holds.
func slackOf(n *node) (linear, bool) {
	if !n.Is("binary") || !n.Does("<", "<=", ">", ">=") {
		return nil, false
	}
	low, high := n.Get("left"), n.Get("right")
	if n.Does(">", ">=") {
		low, high = high, low
	}
	slack := linearOf(high).minus(linearOf(low))
	if n.Does("<=", ">=") {
		slack[""]++
	}
	return slack, true
}

// slackGained returns by how much one ordering is easier to meet than another, if that is a constant.
func slackGained(old, fresh *node) (int, bool) {
	before, wasOrdering := slackOf(old)
	after, isOrdering := slackOf(fresh)
	if !wasOrdering || !isOrdering {
		return 0, false
	}
	return after.minus(before).constant()
}
