package checks

var overwrittenTotal = check{
	code: "overwritten-total", at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		total, value := assignment(n)
		loop, v := n.Parent.Parent, s.local(total)
		if !loop.Is("for", "each") || v == nil || len(v.writes) != 2 || v.writes[1] != total || !pure(value) || literal(value) ||
			len(inside(v.mentions, loop.Span)) != 1 || loop.Has(jumps...) || !equals(valueOf(v.writes[0]), 0) {
			return nil
		}
		// Keeping the last value of the counter itself is a way to count.
		if value.Is("name") && loop.Is("for") || v.mentions[len(v.mentions)-1] == total {
			return nil
		}
		return found(n, "%s starts at 0 like a total, but each pass replaces it, so only the last pass counts.", total).
			patch(before(n.Item(0).Operator(), "+"))
	},
	braces: []string{
		"int t = 0; for (i = 0; i < n; i++) { t «→+»= a[i]; } j = t;",
		"int t = 0; for (i = 0; i < n; i++) { t = a[i]; sum += t; } j = t;",
	},
	python: []string{"t = 0\nfor v in a:\n    t «→+»= v\nreturn t", "t = 0\nfor v in a:\n    if v: t = v\nreturn t"},
}
