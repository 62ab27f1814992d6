package checks

import "cmp"

// A number that is not equal to itself is the usual test for NaN, so only orderings and elements count.
var selfComparison = check{
	code: "self-comparison", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		if !n.Does(comparisons...) || !left.Same(right) || !pure(left) || !right.Has("index") || fractional(s.typeOf(left)) {
			return nil
		}
		f := found(n, "This compares %s with itself, so the answer never changes.", left)
		index := right.Find(func(inner *node) bool { return inner.Is("index") && inner.Get("index").Is("name") }).Get("index")
		if index == nil {
			return nil
		}
		for loop := n.Within("for", "each"); loop != nil; loop = loop.Within("for", "each") {
			counter, _ := assignment(loop.Get("init"))
			if counter = cmp.Or(counter, loop.Get("left")); counter.Is("name") && !counter.Same(index) {
				f.patch(replace(index, counter.Text()))
			}
		}
		return f.patch(after(index, " + 1"))
	},
	braces: []string{`for (j = 0; j < n; j++) if (a[i] < a[«i→j»]) sum++;`, `if (x != x) sum++;`},
	python: []string{`if a[i] > a[i«→ + 1»]: print(i)`, `if a.pop() == a.pop(): print(i)`},
}
