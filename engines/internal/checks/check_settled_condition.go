package checks

import "strings"

// Two comparisons of one value with constants are tried at every point where either can change.
var settledCondition = check{
	code: "settled-condition",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		a, b := sides(n)
		if !n.Does(logical...) || !a.Does(comparisons...) || !b.Does(comparisons...) {
			return nil
		}
		if !a.Get("left").Same(b.Get("left")) || !isPure(a) {
			return nil
		}
		first, second, ok := comparedConstants(a, b)
		if !ok || first == second {
			return nil
		}
		// An 'or' is settled if one side is always true, and an 'and' if one side is always false.
		outcome := n.Does("||", "or")
		for _, edge := range []float64{float64(first), float64(second)} {
			for _, value := range []float64{edge - 0.5, edge, edge + 0.5} {
				if holds(a, value, first) != outcome && holds(b, value, second) != outcome {
					return nil
				}
			}
		}
		other := map[string]string{"||": "&&", "&&": "||", "or": "and", "and": "or"}[n.Operator().Kind]
		return found(n, "This is %t whatever %s is.", outcome, a.Get("left")).patch(replace(n.Operator(), other))
	},
	examples: Examples{
		Braces: []string{
			`if (n != 1 «||→&&» n != 2) sum++;`,
			`if (n < 0 «&&→||» n > 9) sum++;`,
			`if (c >= 'a' «||→&&» c <= 'z') sum++;`,
			`if (x > 0 && x < 1) sum++;`,
		},
		Python: []string{
			`if s != "y" «or→and» s != "n": print(1)`,
			`if n != 1 or i != 2: print(1)`,
		},
	},
}

// comparedConstants returns the right sides of two comparisons as numbers. Two different strings that are only
// tested for equality count as 0 and 1.
func comparedConstants(a, b *node) (first, second int64, ok bool) {
	x, y := a.Get("right"), b.Get("right")
	if x.Is("string") && y.Is("string") && !a.Does(orderings...) && !b.Does(orderings...) {
		return 0, 1, strings.Trim(x.Text(), `'"`) != strings.Trim(y.Text(), `'"`)
	}
	first, firstKnown := integer(x)
	second, secondKnown := integer(y)
	return first, second, firstKnown && secondKnown
}

// holds reports whether a comparison is true with a value on its left and a constant on its right.
func holds(comparison *node, value float64, constant int64) bool {
	switch {
	case value < float64(constant):
		return comparison.Does("<", "<=", "!=")
	case value > float64(constant):
		return comparison.Does(">", ">=", "!=")
	}
	return comparison.Does("<=", ">=", "==")
}
