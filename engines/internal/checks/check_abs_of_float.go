package checks

var absOfFloat = check{
	code: "abs-of-float", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		if !s.library(n, "abs") || !fractional(s.typeOf(argument(n, 0))) {
			return nil
		}
		return found(n, "'abs' takes a whole number, so it drops the fraction of %s.", argument(n, 0)).patch(s.including("math.h", before(n, "f"))...)
	},
	c: []string{`x = «abs→fabs»(x - 1);`, `n = abs(n);`, `n = abs((int) x);`},
}
