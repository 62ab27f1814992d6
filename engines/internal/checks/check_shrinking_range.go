package checks

// A loop that counts down, or stops once it has removed an item, is safe.
var shrinkingRange = check{
	code: "shrinking-range",
	at:   []string{"each"},
	look: func(p *Pass, n *node) *Finding {
		e := p.extentOf(n)
		list := p.measured(e.end)
		body := n.Get("body")
		if list == nil || e.inclusive || body.Has("break", "return", "try") {
			return nil
		}
		isCurrentItem := func(use *node) bool {
			sequence, index := p.subscript(use)
			return sequence.Same(list) && index.Same(e.counter)
		}
		removal := body.Find(func(inner *node) bool {
			if inner.Is("delete_statement") {
				return isCurrentItem(inner.Item(0))
			}
			return CallsMethod(inner, "pop", "remove") && Receiver(inner).Same(list)
		})
		addition := body.Find(func(call *node) bool {
			return CallsMethod(call, "append", "insert") && Receiver(call).Same(list)
		})
		if removal == nil || addition != nil || body.Find(isCurrentItem) == nil {
			return nil
		}
		return found(n.Get("right"), "Line %d shortens %s, so this loop runs past its end.", removal.Line()+1, list).
			patch(wrap(n.Get("right"), "reversed(", ")")...)
	},
	examples: Examples{
		Python: []string{
			"for i in «range(len(a))→reversed(range(len(a)))»:\n    if a[i] < 0: del a[i]",
			"for i in range(len(a)): print(a.pop())",
		},
	},
}
