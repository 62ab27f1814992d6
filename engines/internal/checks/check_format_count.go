package checks

import "slices"

var formatCount = check{
	code: "format-count", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		f, ok := s.formatOf(n)
		if !ok {
			return nil
		}
		if i := slices.IndexFunc(f.conversions, func(c conversion) bool { return c.argument == nil }); i >= 0 {
			c := f.conversions[i]
			finding := found(n, "The format's '%s' has no argument to go with it.", s.Text[c.Start:c.End])
			if name := s.latestOfType(n, c); name != "" {
				finding.patch(after(n.Get("arguments").Item(-1), ", "+map[bool]string{true: "&"}[f.reads && c.verb != 's']+name))
			}
			return finding.patch(between(c.Start, c.End, ""))
		}
		// A spare argument of printf does no harm, unless the format was meant to show it.
		if len(f.extra) > 0 && f.reads {
			if verb := verbFor(pointee(s.typeOf(f.extra[0])), true); verb != "" {
				return found(n, "The format has no conversion for %s, so nothing is read into it.", f.extra[0]).patch(between(f.format.End-1, f.format.End-1, " %"+verb))
			}
		}
		return nil
	},
	c: []string{
		`x = 2; printf("%.1f is even"«→, x»);`,
		`scanf("%d«→ %d»", &i, &j);`,
		`printf("100%% of %*d", n, i);`,
		`scanf("%*d %d", &n);`,
	},
	java: []string{`sum = 1; System.out.printf("%d%n"«→, sum»);`, `System.out.printf("%1$d %1$d", n);`},
}

// latestOfType names the variable last mentioned before a call that suits a conversion, and is not among its arguments.
func (s *scene) latestOfType(call *node, c conversion) (name string) {
	for n := range call.Within("function").All("name") {
		if n.Start < call.Start && s.local(n) != nil && verbFor(s.typeOf(n), false) == string(c.verb) && !contains(call, n) {
			name = n.Text()
		}
	}
	return name
}
