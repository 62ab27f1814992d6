package checks

import "slices"

var boxedComparison = check{
	code: "boxed-comparison", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("==", "!=") || !slices.Contains([]string{"Integer", "Long", "Double"}, s.typeOf(left)) || s.typeOf(left) != s.typeOf(right) {
			return nil
		}
		return found(n, "'%s' compares two %s objects by identity, which fails for most values.", n.Operator().Kind, s.typeOf(left)).
			patch(replace(n, map[string]string{"!=": "!"}[n.Operator().Kind]+left.Text()+".equals("+right.Text()+")"))
	},
	java: []string{`if («list.get(i) == list.get(j)→list.get(i).equals(list.get(j))») sum++;`, `if (list.get(i) == n) sum++;`},
}
