package checks

var absOfFloat = check{
	code: "abs-of-float",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		number := Argument(n, 0)
		if !p.CallsLibrary(n, "abs") || !isFractional(p.TypeOf(number)) {
			return nil
		}
		return found(n, "'abs' takes a whole number, so it drops the fraction of %s.", number).
			patch(p.including("math.h", before(n, "f"))...)
	},
	examples: Examples{
		OnlyC: []string{
			`x = «abs→fabs»(x - 1);`,
			`n = abs(n);`,
			`n = abs((int) x);`,
		},
	},
}
