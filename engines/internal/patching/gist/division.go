package gist

import (
	"regexp"
	"slices"
	"strings"
)

// fractionFault recognises a change that decides whether a division keeps its fraction.
func (c comparison) fractionFault(a, b *node) Fault {
	if c.WholeDivision == "" {
		return c.typedFractionFault(a, b)
	}
	whole := []string{c.WholeDivision, c.WholeDivision + "="}
	switch {
	case !sameOperands(a, b):
	case a.Does(whole...) && b.Does("/", "/="):
		return dropsFraction
	case a.Does("/", "/=") && b.Does(whole...):
		return keepsFraction
	}
	return Unknown
}

// typedFractionFault is for a language in which the types of its operands decide what a division does. The calculation
// must be the same but for those types.
func (c comparison) typedFractionFault(a, b *node) Fault {
	for a.Parent.Is("binary", "parentheses", "cast") && b.Parent != nil {
		a, b = a.Parent, b.Parent
	}
	if c.untyped(a) == c.untyped(b) && c.plainDivisions(b) < c.plainDivisions(a) {
		return dropsFraction
	}
	return Unknown
}

var pointZero = regexp.MustCompile(`^(\d+)\.0*[fF]?$`)

func (c comparison) isFractionalCast(n *node) bool {
	return n.Is("cast") && slices.Contains(c.FractionalTypes, n.Get("type").Text())
}

// untyped writes out a calculation without what only makes its numbers fractional.
func (c comparison) untyped(n *node) string {
	n = n.Inner()
	switch {
	case c.isFractionalCast(n):
		return c.untyped(n.Get("value"))
	case !n.Is("binary"):
		return pointZero.ReplaceAllString(textOf(n.Tokens()), "$1")
	}
	left, right := c.untyped(n.Get("left")), c.untyped(n.Get("right"))
	switch {
	case n.Does("*") && left == "1":
		return right
	case n.Does("*") && right == "1":
		return left
	}
	return "(" + left + operatorOf(n) + right + ")"
}

// plainDivisions counts the divisions in which nothing is written as fractional.
func (c comparison) plainDivisions(calculation *node) (count int) {
	isFractional := func(n *node) bool {
		return c.isFractionalCast(n) || n.Is("number") && strings.Contains(n.Text(), ".")
	}
	for n := range calculation.All("binary") {
		if n.Does("/") && n.Find(isFractional) == nil {
			count++
		}
	}
	return count
}
