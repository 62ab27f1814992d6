package checks

var chainedComparison = check{
	code: "chained-comparison",
	at:   []string{"binary"},
	look: func(_ *Pass, n *node) *Finding {
		first := n.Items()[0] // with its parentheses, which would show that it is meant
		alike := n.Does(orderings...) && first.Does(orderings...) || n.Does("==") && first.Does("==")
		if !alike || !isPure(first.Get("right")) {
			return nil
		}
		return found(n, "C works out %s as 0 or 1, and then compares that with %s.", first, n.Get("right")).
			patch(after(first, " && "+first.Items()[1].Text()))
	},
	examples: Examples{
		C: []string{
			`if (0 < i« → && i »< n) sum++;`,
			`if (i == j«→ && j» == n) sum++;`,
			`if ((i < j) == (j < n)) sum++;`,
			`if (i < j == j < n) sum++;`,
		},
	},
}
