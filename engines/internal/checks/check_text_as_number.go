package checks

import (
	"slices"

	"darn/analysis"
)

var textAsNumber = check{
	code: "text-as-number",
	at:   []string{"binary", "assign", "call"},
	look: func(p *Pass, n *node) *Finding {
		if f := p.typedNumbers(n); f != nil {
			return f
		}
		if !n.Does("+", "-", "/", "//", "**", "+=", "-=") && !n.Does(comparisons...) {
			return nil
		}
		text, number := sides(n)
		if p.TypeOf(text) != "str" {
			text, number = number, text
		}
		kind := p.TypeOf(number)
		if p.TypeOf(text) != "str" || !oneOf(kind, "int", "float") || n.Within("try") != nil {
			return nil
		}
		if value := p.onlyValue(text); p.CallsLibrary(value, "input") && !p.variables[text].anyMention(p.isJoined) {
			return found(value, "'input' gives text, and line %d uses it as a number.", n.Line()+1).
				patch(wrap(value, kind+"(", ")")...)
		}
		f := found(n, "%s is text, and %s is a number.", text, number)
		isWritten := text.Has("string") && !text.Has("call")
		if n.Does("+") && (isWritten || !isLiteral(number) && !p.CallsLibrary(text, "input")) {
			return f.patch(p.numbersToText(n)...)
		}
		if n.Does("+=") && text.Field == "left" {
			return f.patch(wrap(number, "str(", ")")...)
		}
		return f.patch(wrap(text, "int(", ")")...)
	},
	examples: Examples{
		Python: []string{
			"age = «input()→int(input())»\nif age > 17: print(age)",
			`print("Total: " + «len(a)→str(len(a))»)`,
			"t = input()\nif «t[0]→int(t[0])» == 1: print(t)",
			"age = input()\nage = int(age)\nprint(age + 1)",
			`print("-" * 10)`,
			"k = 2\nprint('a' + «k→str(k)» + 'b' + «k / 2→str(k / 2)»)",
			"for k in range(3): print('Line ' + «k→str(k)»)",
			"k = «input()→int(input())»\nfor j in range(k): print(j)",
			"k = «input()→int(input())»\nprint(k % 2)",
			"k = «input()→float(input())»\nj = «input()→float(input())»\nprint(k * j)",
			"k = input()\nprint('Age ' + k, «k→int(k)» + 1)",
			"k = 0\nk += «input()→int(input())»",
		},
	},
}

// typedNumbers finds what input gave, where no text could do: in a range, or with arithmetic on both sides of it.
func (p *Pass) typedNumbers(n *node) *Finding {
	isTyped := func(operand *node) bool { return p.CallsLibrary(p.onlyValue(operand), "input") }
	left, right := sides(n)
	var operands []*node
	kind := "int("
	switch {
	case n.Within("try") != nil:
	case p.CallsLibrary(n, "range"):
		operands = slices.DeleteFunc(slices.Clone(Arguments(n)), func(a *node) bool { return !isTyped(a) })
	case n.Does("%") && isTyped(left) && right.Is("number"):
		operands = []*node{left}
	case n.Does("*", "-", "/", "**") && isTyped(left) && isTyped(right):
		operands = []*node{left, right}
		kind = "float("
	case n.Does("*") && isTyped(left) && p.TypeOf(right) == "float":
		operands = []*node{left}
		kind = "float("
	case n.Does("*") && isTyped(right) && p.TypeOf(left) == "float":
		operands = []*node{right}
		kind = "float("
	}
	if len(operands) == 0 {
		return nil
	}
	var edits []analysis.Edit
	for _, operand := range operands {
		converted := p.onlyValue(operand)
		if p.variables[operand].anyMention(p.isJoined) {
			converted = operand
		}
		if !slices.Contains(edits, before(converted, kind)) {
			edits = append(edits, wrap(converted, kind, ")")...)
		}
	}
	return found(p.onlyValue(operands[0]), "'input' gives text, and line %d uses it as a number.", n.Line()+1).
		patch(edits...).titled("Convert it with '%s)'", kind)
}

// isJoined reports whether a mention is added to a string.
func (p *Pass) isJoined(mention *node) bool {
	isString := func(n *node) bool { return n.Is("string") }
	return mention.Parent.Does("+") && slices.ContainsFunc(terms(mention.Parent, "+"), isString)
}

// numbersToText converts every number in the run of additions that one is part of.
func (p *Pass) numbersToText(sum *node) (edits []analysis.Edit) {
	for sum.Parent.Is("binary") && sum.Parent.Does("+") {
		sum = sum.Parent
	}
	for ; ; sum = sum.Item(0) {
		isLast := !sum.Items()[0].Is("binary") || !sum.Item(0).Does("+") || p.isNumber(sum.Item(0))
		if term := sum.Items()[1]; p.isNumber(term) {
			edits = append(edits, converted(term)...)
		}
		if term := sum.Items()[0]; isLast && p.isNumber(term) {
			return append(edits, converted(term)...)
		} else if isLast {
			return edits
		}
	}
}

func (p *Pass) isNumber(n *node) bool { return oneOf(p.TypeOf(n), "int", "float") }

func converted(number *node) []analysis.Edit {
	if number.Is("parentheses") {
		return []analysis.Edit{before(number, "str")}
	}
	return wrap(number, "str(", ")")
}
