package checks

var chainedComparison = check{
	code: "chained-comparison",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		first := n.Items()[0] // with its parentheses, which would show that it is meant
		alike := n.Does(orderings...) && first.Does(orderings...) || n.Does("==") && first.Does("==")
		if !alike || !isPure(first.Get("right")) || !p.hasPlainOperators(first.Get("right")) {
			return nil
		}
		const message = "%s works out %s as 0 or 1, and then compares that with %s."
		return found(n, message, p.traits.Title, first, n.Get("right")).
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
