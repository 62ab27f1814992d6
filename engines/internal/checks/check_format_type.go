package checks

import (
	"slices"
	"strings"
)

// Only a mismatch that garbles the value counts. Printing a long with %d, for one, mostly works.
var formatType = check{
	code: "format-type", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		f, _ := s.formatOf(n)
		for _, c := range f.conversions {
			kind, written := s.typeOf(c.argument), c.length+string(c.verb)
			if !f.reads && c.argument.Is("unary") && c.argument.Does("&") && strings.ContainsRune("dfc", rune(c.verb)) {
				return found(n, "This prints the address of %s, and not its value.", c.argument.Item(0)).patch(replace(c.argument.Operator(), ""))
			}
			if f.reads {
				kind = pointee(kind)
			}
			forWhole, forFraction := strings.ContainsRune("diuoxXc", rune(c.verb)), strings.ContainsRune("fFeEgG", rune(c.verb))
			wrong := whole(kind) && forFraction || fractional(kind) && forWhole
			if s.c() && f.reads {
				wrong = wrong || kind == "double" && c.length == "" || kind == "float" && c.length != "" || kind == "int" && c.verb == 'c'
			} else if s.c() {
				wrong = wrong || slices.Contains(numeric, kind) && c.verb == 's' || kind == "char*" && c.verb == 'c'
			}
			if verb := verbFor(kind, f.reads); wrong && verb != "" {
				width := c.width
				if !fractional(kind) {
					width, _, _ = strings.Cut(width, ".")
				}
				return found(n, "'%%%s' does not suit the type of %s, which needs '%%%s'.", written, c.argument, verb).patch(between(c.Start, c.End, "%"+width+verb))
			}
		}
		return nil
	},
	c: []string{
		`printf("«%d→%f»", x);`, `scanf("«%f→%lf»", &x);`, `printf("«%.2f→%d»", n);`, `printf("%d", «&→»n);`, `scanf("«%c→%d»", &n);`,
		`printf("%d %c %f %s", c, n, x / n, s);`,
	},
	java: []string{`System.out.printf("«%d→%f»", x);`, `System.out.printf("%s", n);`},
}
