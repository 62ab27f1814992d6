package checks

var boxedComparison = check{
	code: "boxed-comparison",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		if !n.Does("==", "!=") {
			return nil
		}
		left, right := sides(n)
		class := p.TypeOf(left)
		if !oneOf(class, "Integer", "Long", "Double") || class != p.TypeOf(right) {
			return nil
		}
		const message = "'%s' compares two %s objects by identity, which fails for most values."
		return found(n, message, n.Operator().Kind, class).patch(compareByEquals(n))
	},
	examples: Examples{
		Java: []string{
			`if («list.get(i) == list.get(j)→list.get(i).equals(list.get(j))») sum++;`,
			`if (list.get(i) == n) sum++;`,
		},
	},
}
