package checks

var outOfRange = check{
	code: "out-of-range",
	risk: true,
	at:   []string{"index"},
	look: func(p *Pass, n *node) *Finding {
		array, index := n.Get("object"), n.Get("index")
		capacity := p.capacity(array)
		if capacity == nil || n.Within("sizeof_expression") != nil {
			return nil
		}
		f := found(n, "%s is outside %s, whose indexes run from 0 to one less than %s.", n, array, capacity)
		if p.isLength(index, array) {
			if n.Outer().Does("&") {
				return nil // the address one past the end is allowed
			}
			return f.patch(after(index, " - 1"))
		}
		size, sized := integer(capacity)
		at, constant := integer(index)
		if sized && constant && (at < 0 || at >= size) {
			return f
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`a[10«→ - 1»] = 1;`,
			`int b[n]; b[n«→ - 1»] = 0;`,
			`int *end = &a[10];`,
			`a[9] = 1;`,
		},
	},
}
