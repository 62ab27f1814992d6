package checks

// A list that only grows is the usual queue of a search, and a loop that stops at once comes to no harm.
var changedWhileIterated = check{
	code: "changed-while-iterated",
	at:   []string{"each"},
	look: func(p *Pass, n *node) *Finding {
		list, body := n.Get("right"), n.Get("body")
		removal := body.Find(func(call *node) bool {
			if !CallsMethod(call, "remove", "pop") || !Receiver(call).Same(list) {
				return false
			}
			statement := call.Within("statement")
			return statement == nil || !endsLoop(statement.Parent) && !endsLoop(body)
		})
		if removal == nil || !list.Is("name") || !p.traits.MayBeList(p.TypeOf(list)) {
			return nil
		}
		const message = "Line %d removes from %s while this loop goes through it, which %s."
		return found(list, message, removal.Line()+1, list, p.traits.RemovalInLoop).
			patch(wrap(list, p.traits.ListCopier(p)+"(", ")")...)
	},
	examples: Examples{
		Java: []string{
			`for (Integer v : «list→new ArrayList<>(list)») { if (v < 0) list.remove(v); }`,
			`for (Integer v : list) { if (v < 0) { list.remove(v); break; } }`,
		},
		Python: []string{
			"for v in «a→list(a)»:\n    if v < 0:\n        a.remove(v)",
			"for v in a:\n    if v < 0:\n        a.remove(v)\n        break",
		},
	},
}
