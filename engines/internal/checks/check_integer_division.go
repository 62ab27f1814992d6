package checks

import "fmt"

var integerDivision = check{
	code: "integer-division", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("/") || !whole(s.typeOf(left)) || !whole(s.typeOf(right)) {
			return nil
		}
		a, constant := integer(left)
		b, _ := integer(right)
		formula := n
		for formula.Outer().Does("*", "/") {
			formula = formula.Outer()
		}
		wanted := fractional(s.typeOf(stored(formula))) || fractional(s.typeOf(formula))
		f := found(n, "%s divides whole numbers, so its fraction is dropped before the result is used.", n)
		switch {
		case constant && left.Is("number") && b > 1 && a%b != 0 && (wanted || a < b):
			return f.patch(replace(left, fmt.Sprintf("%d.0", a)))
		case !constant && formula == n && fractional(s.typeOf(stored(n))) && !literal(right):
			return f.patch(before(n, "(double) "))
		}
		return nil
	},
	braces: []string{
		`x = «1→1.0» / 2 * x;`,
		`x = «→(double) »sum / n;`,
		`x = 1.0 * sum / n;`,
		`i = sum / n;`,
		`x = 4 / 2 * x;`,
	},
}
