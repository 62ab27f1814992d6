package checks

// A list of positions may be indexed by its own items, as a permutation is, but then it is seldom read this plainly.
var itemAsIndex = check{
	code: "item-as-index",
	at:   []string{"index", "call"},
	look: func(p *Pass, n *node) *Finding {
		if f := p.popOfItem(n); f != nil {
			return f
		}
		list, item := p.subscript(n)
		v := p.local(item)
		if v == nil || len(v.writes) != 1 {
			return nil
		}
		loop := v.declared.Parent
		if !loop.Is("each") || !loop.Holds(n) || !loop.Get("right").Same(list) || !p.isSequence(list) {
			return nil
		}
		return found(n, "%s is already an item of %s, and not a position in it.", item, list).
			patch(wrap(loop.Get("right"), "range(len(", "))")...).
			patch(replace(n, item.Text()))
	},
	examples: Examples{
		Python: []string{
			"b = [5, 7]\nfor v in «b→range(len(b))»: print(b[v])",
			"for v in «a→range(len(a))»: print(a[v], a[1:])",
			"n = a.pop(«max(a)→a.index(max(a))»)",
			"for key in a: print(a[key])",
		},
	},
}

// popOfItem finds list.pop(max(list)).
func (p *Pass) popOfItem(call *node) *Finding {
	list, item := Receiver(call), Argument(call, 0)
	if !CallsMethod(call, "pop") || !p.CallsLibrary(item, "max", "min") {
		return nil
	}
	if len(Arguments(item)) != 1 || !Argument(item, 0).Same(list) {
		return nil
	}
	return found(call, "'pop' takes a position, and %s is an item.", item).
		patch(replace(item, list.Text()+".index("+item.Text()+")"))
}

// isSequence reports whether a variable is a sequence, by its value or by its use. It must be no dictionary,
// which is rightly indexed by its own items.
func (p *Pass) isSequence(n *node) bool {
	if kind := p.TypeOf(n); kind != "" {
		return oneOf(kind, "list", "tuple", "str")
	}
	return p.variables[n].anyMention(func(m *node) bool {
		sliced := m.Field == "object" && m.Parent.Get("index").Is("slice")
		return sliced || receives(m, "append", "sort", "index", "count")
	})
}
