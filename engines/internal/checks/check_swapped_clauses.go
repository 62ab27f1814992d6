package checks

var swappedClauses = check{
	code: "swapped-clauses",
	at:   []string{"for"},
	look: func(_ *Pass, n *node) *Finding {
		test, update := n.Get("condition"), n.Get("update")
		if !test.Is("update", "assign") || !update.Does(comparisons...) {
			return nil
		}
		return found(test, "The test of a 'for' comes second and its step third, and these are the other way round.").
			patch(replace(test, update.Text()), replace(update, test.Text()))
	},
	examples: Examples{
		C: []string{
			`for (i = 1; «i++; i < n→i < n; i++») sum += i;`,
			`for (i = n; i--; j++) sum += i;`,
		},
	},
}
