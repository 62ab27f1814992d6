package gist

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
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
	case c.onlyPrints(old) && fresh.Is("return") && same(old.Item(0).Get("arguments").Item(0), fresh.Item(0)):
		return printsForReturn, Unknown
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
	for n, m := a, b; n != nil && m != nil; n, m = n.Parent, m.Parent {
		isInside := n != a
		switch {
		case calls(n, c.Reads) && calls(m, c.Reads):
			return wrongReading
		case calls(n, c.Prints) && calls(m, c.Prints):
			return wrongOutput
		case n.Is("return"):
			return wrongResult
		case n.Is("assign", "variable") && m.Kind == n.Kind && same(target(n), target(m)):
			return wrongValue
		case n.Is("call") && isInside && n.Get("arguments").Holds(a) && n.Parent.Is("statement"):
			return wrongArguments
		case isUnit(n):
			return Unknown
		}
	}
	return Unknown
}

// target returns what an assignment or a declaration gives a value to.
func target(n *node) *node {
	return cmp.Or(n.Get("left"), n.Get("declarator"), n.Get("name"), n.Get("argument"), n.Item(0))
}

// isPrinted reports whether a string in a call that prints is itself part of what is printed.
func isPrinted(text *node) bool {
	outer := text.Outer()
	for outer.Is("binary") && outer.Does("+", "%") {
		outer = outer.Outer()
	}
	return outer.Within("call").Within("call") == nil && !outer.Is("binary", "index", "chain")
}

var (
	conversion = regexp.MustCompile(`%[-+#0]*[\d*]*(?:\.[\d*]*)?[hlL]*[a-mo-zA-Z]|\{[^{}]*\}`)
	spacing    = regexp.MustCompile(`\\[ntr]|%n|\s`)
	// layout is the part of a conversion that says how a value is shown, and not which.
	layout = regexp.MustCompile(`^%.*|:[^:]*\}$|\}$`)
)

func textFault(a, b *node) Fault {
	old, fresh := a.Text(), b.Text()
	olds, freshes := conversion.FindAllString(old, -1), conversion.FindAllString(fresh, -1)
	sameValue := func(x, y string) bool { return layout.ReplaceAllString(x, "") == layout.ReplaceAllString(y, "") }
	switch {
	case old[0] != fresh[0] || !slices.EqualFunc(olds, freshes, sameValue):
		return wrongOutput
	case !slices.Equal(olds, freshes):
		return wrongFormat
	case spacing.ReplaceAllString(old, "") == spacing.ReplaceAllString(fresh, ""):
		return wrongSpacing
	case strings.EqualFold(old, fresh):
		return wrongCapitals
	}
	return wrongText
}

// fractionFault recognises a change that decides whether a division keeps its fraction.
func (c comparison) fractionFault(a, b *node) Fault {
	if sameOperands(a, b) && c.WholeDivision != "" {
		switch {
		case a.Does(c.WholeDivision, c.WholeDivision+"=") && b.Does("/", "/="):
			return dropsFraction
		case a.Does("/", "/=") && b.Does(c.WholeDivision, c.WholeDivision+"="):
			return keepsFraction
		}
	}
	if c.WholeDivision != "" || !c.madeFractional(a, b) {
		return Unknown
	}
	for n := a.Outer(); n.Is("binary") && n.Does("+", "-", "*", "/"); n = n.Outer() {
		if n.Does("/") {
			return dropsFraction
		}
	}
	return Unknown
}

// madeFractional reports whether b is the value a, as a number that can hold a fraction.
func (c comparison) madeFractional(a, b *node) bool {
	a, b = a.Inner(), b.Inner()
	isPoint := func(n *node, whole string) bool {
		value, err := strconv.ParseFloat(strings.TrimRight(n.Text(), "fF"), 64)
		return err == nil && strings.Contains(n.Text(), ".") && strconv.FormatFloat(value, 'f', -1, 64) == whole
	}
	switch {
	case b.Is("cast"):
		return slices.Contains(c.FractionalTypes, b.Get("type").Text()) && same(a, b.Get("value"))
	case b.Is("binary") && b.Does("*"):
		left, right := b.Get("left"), b.Get("right")
		return isPoint(left, "1") && same(a, right) || isPoint(right, "1") && same(a, left)
	}
	return a.Is("number") && isPoint(b, a.Text())
}

func sameOperands(a, b *node) bool {
	return a.Kind == b.Kind && a.Is("binary", "assign") &&
		same(a.Get("left"), b.Get("left")) && same(a.Get("right"), b.Get("right"))
}

// declarationFault recognises a change to a variable's type, size or first value.
func (c comparison) declarationFault(a, b *node) Fault {
	typed := a
	if a.Parent != nil && a.Parent.Field == "type" && len(a.Parent.Children) == 1 {
		typed = a.Parent
	}
	holder := a.Within("assign", "variable")
	switch {
	case typed.Field == "type" && !typed.Parent.Is("cast"):
		if slices.Contains(c.WholeTypes, a.Text()) && slices.Contains(c.FractionalTypes, b.Text()) {
			return wholeType
		}
		return wrongType
	case b.Is("variable") && a.Get("value") == nil && b.Get("value") != nil && a.Name() == b.Name():
		return noFirstValue
	case a.Field == "size" && b.Field == "size":
		return wrongSize
	case holder != nil && cmp.Or(holder.Get("value"), holder.Get("right")).Holds(a.Inner()) && startsVariable(holder):
		return wrongFirstValue
	}
	return Unknown
}

// startsVariable reports whether a node gives a variable a plain first value, which a later loop goes on to change.
func startsVariable(n *node) bool {
	name := target(n)
	value := cmp.Or(n.Get("value"), n.Get("right"))
	if !name.Is("name") || n.Is("assign") && !n.Does("=") || value.Has("call") {
		return false
	}
	scope := n
	for scope.Parent != nil && !scope.Is("function") {
		scope = scope.Parent
	}
	isMention := func(other *node) bool {
		declares := other.Field == "declarator" && other.Parent.Is("declaration") ||
			other.Parent.Is("variable") && other.Parent.Get("value") == nil
		return other.Is("name") && other.Text() == name.Text() && !declares
	}
	changesInLoop := func(write *node) bool {
		loop := write.Within(loops...)
		return loop != nil && loop.Start >= n.End
	}
	return scope.Find(isMention) == name && slices.ContainsFunc(writes(scope, name.Text()), changesInLoop)
}

// writes returns the assignments and steps, in some code, that change a variable.
func writes(code *node, name string) (found []*node) {
	for n := range code.All("assign", "update") {
		if target(n).Text() == name {
			found = append(found, n)
		}
	}
	return found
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
