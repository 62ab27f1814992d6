package checks

// A loop that counts down, or stops once it has removed an item, is safe.
var shrinkingRange = check{
	code: "shrinking-range", at: []string{"each"},
	look: func(s *scene, n *node) *Finding {
		counter, end, inclusive, _ := s.reach(n)
		list, body := s.measured(end), n.Get("body")
		if list == nil || inclusive || body.Has("break", "return", "try") {
			return nil
		}
		at := func(use *node) bool {
			sequence, index := s.subscript(use)
			return sequence.Same(list) && index.Same(counter)
		}
		removal := body.Find(func(inner *node) bool {
			return method(inner, "pop", "remove") && receiver(inner).Same(list) || inner.Is("delete_statement") && at(inner.Item(0))
		})
		regrows := body.Find(func(call *node) bool { return method(call, "append", "insert") && receiver(call).Same(list) })
		if removal == nil || regrows != nil || body.Find(at) == nil {
			return nil
		}
		return found(n.Get("right"), "Line %d shortens %s, so this loop runs past its end.", removal.Line()+1, list).
			patch(wrap(n.Get("right"), "reversed(", ")")...)
	},
	python: []string{
		"for i in «range(len(a))→reversed(range(len(a)))»:\n    if a[i] < 0: del a[i]",
		"for i in range(len(a)): print(a.pop())",
	},
}
