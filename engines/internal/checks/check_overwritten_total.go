package checks

var overwrittenTotal = check{
	code: "overwritten-total",
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		total, value := assignment(n)
		loop := n.Parent.Parent
		v := p.local(total)
		if !loop.Is("for", "each") || v == nil || !isPure(value) || isLiteral(value) {
			return nil
		}
		zeroThenThis := len(v.writes) == 2 && equals(valueOf(v.writes[0]), 0) && v.writes[1] == total
		if !zeroThenThis || len(inside(v.mentions, loop.Span)) != 1 || loop.Has(jumps...) {
			return nil
		}
		// Keeping the last value of the counter itself is a way to count.
		keepsCounter := value.Is("name") && loop.Is("for")
		neverRead := v.mentions[len(v.mentions)-1] == total
		if keepsCounter || neverRead {
			return nil
		}
		return found(n, "%s starts at 0 like a total, but each pass replaces it, so only the last pass counts.", total).
			patch(before(n.Item(0).Operator(), "+"))
	},
	examples: Examples{
		Braces: []string{
			"int t = 0; for (i = 0; i < n; i++) { t «→+»= a[i]; } j = t;",
			"int t = 0; for (i = 0; i < n; i++) { t = a[i]; sum += t; } j = t;",
		},
		Python: []string{
			"t = 0\nfor v in a:\n    t «→+»= v\nreturn t",
			"t = 0\nfor v in a:\n    if v: t = v\nreturn t",
		},
	},
}
