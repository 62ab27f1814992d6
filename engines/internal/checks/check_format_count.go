package checks

var formatCount = check{
	code: "format-count",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		f, ok := p.formatOf(n)
		if !ok {
			return nil
		}
		for _, c := range f.conversions {
			if c.argument == nil {
				return p.missingArgument(n, f, c)
			}
		}
		// A spare argument of printf does no harm, unless the format was meant to show it.
		if len(f.extra) == 0 || !f.reads {
			return nil
		}
		verb := verbFor(pointee(p.TypeOf(f.extra[0])), true)
		if verb == "" {
			return nil
		}
		closingQuote := f.format.End - 1
		return found(n, "The format has no conversion for %s, so nothing is read into it.", f.extra[0]).
			patch(between(closingQuote, closingQuote, " %"+verb))
	},
	examples: Examples{
		C: []string{
			`x = 2; printf("%.1f is even"«→, x»);`,
			`scanf("%d«→ %d»", &i, &j);`,
			`printf("100%% of %*d", n, i);`,
			`scanf("%*d %d", &n);`,
		},
		Java: []string{
			`sum = 1; System.out.printf("%d%n"«→, sum»);`,
			`System.out.printf("%1$d %1$d", n);`,
		},
	},
}

// missingArgument offers to pass a variable for a conversion, or else to drop the conversion.
func (p *Pass) missingArgument(call *node, f formatCall, c conversion) *Finding {
	finding := found(call, "The format's '%s' has no argument to go with it.", p.Text[c.Start:c.End])
	if argument := p.latestOfType(call, c); argument != "" {
		if f.reads && c.verb != 's' {
			argument = "&" + argument
		}
		finding.patch(after(call.Get("arguments").Item(-1), ", "+argument))
	}
	return finding.patch(between(c.Start, c.End, ""))
}

// latestOfType names the variable last mentioned before a call that suits a conversion, and is not among the
// call's arguments.
func (p *Pass) latestOfType(call *node, c conversion) (name string) {
	for n := range call.Within("function").All("name") {
		if n.Start >= call.Start || p.local(n) == nil {
			continue
		}
		if verbFor(p.TypeOf(n), false) == string(c.verb) && !contains(call, n) {
			name = n.Text()
		}
	}
	return name
}
