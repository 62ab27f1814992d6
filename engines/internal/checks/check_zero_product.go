package checks

var zeroProduct = check{
	code: "zero-product",
	at:   []string{"name"},
	look: func(p *Pass, n *node) *Finding {
		v, start := p.local(n), valueOf(n)
		if v == nil || len(v.writes) < 2 || v.writes[0] != n || !equals(start, 0) {
			return nil
		}
		if !every(v.writes[1:], func(write *node) bool { return accumulation(write) == "*" }) {
			return nil
		}
		return found(n.Parent, "%s starts at zero and is only ever multiplied, so it stays zero.", n).
			patch(replace(start, "1"))
	},
	examples: Examples{
		Braces: []string{
			`int p = «0→1»; for (i = 1; i < n; i++) p *= i;`,
			`int p = 0; for (i = 1; i < n; i++) p = p * 10 + i;`,
		},
		Python: []string{
			"p = «0→1»\nfor v in a: p = p * v",
			"p = 0\nfor v in a:\n    p *= 2\n    p += v",
		},
	},
}
