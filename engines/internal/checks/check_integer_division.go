package checks

import "fmt"

var integerDivision = check{
	code: "integer-division",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("/") || !isWhole(p.TypeOf(left)) || !isWhole(p.TypeOf(right)) {
			return nil
		}
		dividend, constant := integer(left)
		divisor, _ := integer(right)
		formula := n
		for formula.Outer().Does("*", "/") {
			formula = formula.Outer()
		}
		storedAsFraction := isFractional(p.TypeOf(assignedTo(formula)))
		fractionWanted := storedAsFraction || isFractional(p.TypeOf(formula))
		inexact := constant && left.Is("number") && divisor > 1 && dividend%divisor != 0
		f := found(n, "%s divides whole numbers, so its fraction is dropped before the result is used.", n)
		switch {
		case inexact && (fractionWanted || dividend < divisor):
			return f.patch(replace(left, fmt.Sprintf("%d.0", dividend)))
		case !constant && formula == n && storedAsFraction && !isLiteral(right):
			return f.patch(before(n, "(double) "))
		}
		return nil
	},
	examples: Examples{
		Braces: []string{
			`x = «1→1.0» / 2 * x;`,
			`x = «→(double) »sum / n;`,
			`x = 1.0 * sum / n;`,
			`i = sum / n;`,
			`x = 4 / 2 * x;`,
		},
	},
}
