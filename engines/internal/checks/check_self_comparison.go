package checks

import "cmp"

// A number that is not equal to itself is the usual test for NaN, so only orderings and elements count.
var selfComparison = check{
	code: "self-comparison",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if !n.Does(comparisons...) || !left.Same(right) || !isPure(left) {
			return nil
		}
		if !right.Has("index") || isFractional(p.TypeOf(left)) {
			return nil
		}
		element := right.Find(func(inner *node) bool { return inner.Is("index") && inner.Get("index").Is("name") })
		if element == nil {
			return nil
		}
		index := element.Get("index")
		f := found(n, "This compares %s with itself, so the answer never changes.", left)
		for loop := n.Within("for", "each"); loop != nil; loop = loop.Within("for", "each") {
			started, _ := assignment(loop.Get("init"))
			counter := cmp.Or(started, loop.Get("left"))
			if counter.Is("name") && !counter.Same(index) {
				f.patch(replace(index, counter.Text()))
			}
		}
		return f.patch(after(index, " + 1"))
	},
	examples: Examples{
		Braces: []string{
			`for (j = 0; j < n; j++) if (a[i] < a[«i→j»]) sum++;`,
			`if (x != x) sum++;`,
		},
		Python: []string{
			`if a[i] > a[i«→ + 1»]: print(i)`,
			`if a.pop() == a.pop(): print(i)`,
		},
	},
}
