package checks

import "strings"

// Only a mismatch that garbles the value counts. Printing a long with %d, for one, mostly works.
var formatType = check{
	code: "format-type",
	at:   []string{"call"},
	hint: "The format and this value do not suit each other.",
	look: func(p *Pass, n *node) *Finding {
		f, _ := p.formatOf(n)
		for _, c := range f.conversions {
			if !f.reads && isAddress(c.argument) && c.verbIn("dfc") {
				return found(n, "This prints the address of %s, and not its value.", c.argument.Item(0)).
					patch(replace(c.argument.Operator(), ""))
			}
			kind := p.TypeOf(c.argument)
			if f.reads {
				kind = pointee(kind)
			}
			verb := verbFor(kind, f.reads)
			if verb == "" || !p.garbles(c, kind, f.reads) || c.verb == 's' && p.isGivenString(c.argument) {
				continue
			}
			width := c.width
			if !isFractional(kind) {
				width, _, _ = strings.Cut(width, ".")
			}
			written := c.length + string(c.verb)
			return found(n, "'%%%s' does not suit the type of %s, which needs '%%%s'.", written, c.argument, verb).
				patch(between(c.Start, c.End, "%"+width+verb))
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`printf("«%d→%f»", x);`,
			`scanf("«%f→%lf»", &x);`,
			`printf("«%.2f→%d»", n);`,
			`printf("%d", «&→»n);`,
			`scanf("«%c→%d»", &n);`,
			`printf("%d %c %f %s", c, n, x / n, s);`,
		},
		Java: []string{
			`System.out.printf("«%d→%f»", x);`,
			`System.out.printf("%s", n);`,
		},
	},
}

// garbles reports whether a conversion spoils a value of some type as it prints or reads it.
func (p *Pass) garbles(c conversion, kind string, reads bool) bool {
	switch {
	case isWhole(kind) && c.verbIn("fFeEgG"), isFractional(kind) && c.verbIn("diuoxXc"):
		return true
	case !p.traits.UncheckedFormats:
		return false
	case reads:
		wrongSize := kind == "double" && c.length == "" || kind == "float" && c.length != ""
		return wrongSize || kind == "int" && c.verb == 'c'
	}
	return isNumeric(kind) && c.verb == 's' || kind == "char*" && c.verb == 'c'
}
