package checks

import "slices"

var missingGlobal = check{
	code: "missing-global",
	at:   []string{"assign"},
	look: func(p *Pass, n *node) *Finding {
		name := n.Get("left")
		v := p.local(name)
		if v == nil || v.scope == nil || v.declared != name {
			return nil
		}
		neverSet := !slices.ContainsFunc(v.writes, setsAfresh)
		if !v.scope.Parent.Is("module") || !neverSet && !isReadFirst(v) {
			return nil
		}
		f := found(n, "%s is local to '%s', and has no value yet for this to build on.", name, v.scope.Name())
		first := firstStatement(v.scope)
		if !neverSet {
			const message = "Line %d assigns to %s, which makes it local to '%s', so it has no value yet here."
			f = found(v.mentions[0], message, n.Line()+1, name, v.scope.Name())
		}
		for _, statement := range p.root.Items() {
			target, _ := assignment(statement)
			if target.Same(name) {
				return f.patch(p.insertBefore(first, "global "+name.Text())).titled("Declare %s global", name)
			}
		}
		if !neverSet {
			return nil
		}
		return p.startVariable(f, v, n)
	},
	examples: Examples{
		Python: []string{
			"score = 0\n§«→global score\n»score += 1",
			"«→total = 0\n»for v in a: total += v",
			"best = 0\n§«→global best\n»if n > best: best = n",
			"score = 0\n§print(score + 1)",
			"end = a.end - 1",
			"size: int",
		},
	},
}

// isReadFirst reports whether a local variable is surely read before anything has given it a value.
func isReadFirst(v *variable) bool {
	first := v.mentions[0]
	inLoop := first.Within(loops...) != nil && mayBeSkipped(first, v.scope)
	return scopeOf(first) == v.scope && !inLoop && (first != v.declared || !setsAfresh(first))
}
