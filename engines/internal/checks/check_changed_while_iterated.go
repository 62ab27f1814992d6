package checks

// A loop that stops at once comes to no harm.
var changedWhileIterated = check{
	code: "changed-while-iterated",
	at:   []string{"each"},
	look: func(p *Pass, n *node) *Finding {
		collection, body := n.Get("right"), n.Get("body")
		owner := collection
		if CallsMethod(collection, "keys", "items", "values") {
			owner = Receiver(collection)
		}
		isView := owner != collection && p.traits.BindsByAssignment
		if !owner.Is("name") || !isView && !p.traits.RefusesRemovalInLoop(p.TypeOf(collection)) {
			return nil
		}
		removal := body.Find(func(change *node) bool {
			calls := CallsMethod(change, "remove", "pop", "discard") && Receiver(change).Same(owner)
			item := change.Item(0)
			deletes := change.Is("delete_statement") && item.Is("index") && item.Get("object").Same(owner)
			if !calls && !deletes {
				return false
			}
			return !endsLoop(change.Within("block")) && !endsLoop(body)
		})
		if removal == nil {
			return nil
		}
		const message = "Line %d removes from %s while this loop goes through it, which %s."
		return found(collection, message, removal.Line()+1, owner, p.traits.RemovalInLoop).
			patch(wrap(collection, p.traits.ListCopier(p)+"(", ")")...)
	},
	examples: Examples{
		Java: []string{
			`for (Integer v : «list→new ArrayList<>(list)») { if (v < 0) list.remove(v); }`,
			`for (Integer v : list) { if (v < 0) { list.remove(v); break; } }`,
		},
		Python: []string{
			"b = set(a)\nfor v in «b→list(b)»:\n    if v < 0:\n        b.remove(v)",
			"for k, v in «a.items()→list(a.items())»:\n    if v < 0:\n        del a[k]",
			"b = set(a)\nfor v in b:\n    if v < 0:\n        b.remove(v)\n        break",
			"for v in a:\n    if v < 0:\n        a.remove(v)",
		},
	},
}
