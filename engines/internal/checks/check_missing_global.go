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
		if !v.scope.Parent.Is("module") || slices.ContainsFunc(v.writes, setsAfresh) {
			return nil
		}
		f := found(n, "%s is local to '%s', and has no value yet for this to build on.", name, v.scope.Name())
		first := firstStatement(v.scope)
		for _, statement := range p.root.Items() {
			target, _ := assignment(statement)
			if target.Same(name) {
				return f.patch(p.insertBefore(first, "global "+name.Text())).titled("Declare %s global", name)
			}
		}
		return f.patch(p.insertBefore(first, name.Text()+" = 0")).titled("Start %s at 0", name)
	},
	examples: Examples{
		Python: []string{
			"score = 0\n§«→global score\n»score += 1",
			"«→total = 0\n»for v in a: total += v",
			"score = 0\n§print(score + 1)",
			"end = a.end - 1",
			"size: int",
		},
	},
}
