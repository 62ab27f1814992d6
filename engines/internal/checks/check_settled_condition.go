package checks

import (
	"cmp"
	"strings"
)

// Two comparisons of one value with constants are tried at every point where either can change.
var settledCondition = check{
	code: "settled-condition", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		a, b := sides(n)
		if !n.Does(logical...) || !a.Does(comparisons...) || !b.Does(comparisons...) || !a.Get("left").Same(b.Get("left")) || !pure(a) {
			return nil
		}
		p, pOK := integer(a.Get("right"))
		q, qOK := integer(b.Get("right"))
		if x, y := a.Get("right"), b.Get("right"); x.Is("string") && y.Is("string") && !a.Does(orderings...) && !b.Does(orderings...) {
			p, q, pOK, qOK = 0, 1, true, strings.Trim(x.Text(), `'"`) != strings.Trim(y.Text(), `'"`)
		}
		if !pOK || !qOK || p == q {
			return nil
		}
		either := n.Does("||", "or")
		for _, edge := range []int64{p, q} {
			for _, at := range []float64{float64(edge) - 0.5, float64(edge), float64(edge) + 0.5} {
				if holds(a, at, p) != either && holds(b, at, q) != either {
					return nil
				}
			}
		}
		other := map[string]string{"||": "&&", "&&": "||", "or": "and", "and": "or"}[n.Operator().Kind]
		return found(n, "This is %t whatever %s is.", either, a.Get("left")).patch(replace(n.Operator(), other))
	},
	braces: []string{
		`if (n != 1 «||→&&» n != 2) sum++;`,
		`if (n < 0 «&&→||» n > 9) sum++;`,
		`if (c >= 'a' «||→&&» c <= 'z') sum++;`,
		`if (x > 0 && x < 1) sum++;`,
	},
	python: []string{`if s != "y" «or→and» s != "n": print(1)`, `if n != 1 or i != 2: print(1)`},
}

func holds(comparison *node, value float64, constant int64) bool {
	order := cmp.Compare(value, float64(constant))
	return order < 0 && comparison.Does("<", "<=", "!=") || order == 0 && comparison.Does("<=", ">=", "==") || order > 0 && comparison.Does(">", ">=", "!=")
}
