package checks

var lostResult = check{
	code: "lost-result", at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		call, function := n.Item(0), n.Within("function")
		if !call.Is("call") || function == nil || call.Name() != function.Name() || call.Name() == "main" || !final(n) {
			return nil
		}
		if owner := receiver(call).Text(); owner != "self" && (owner != "" || function.Parent.Parent.Is("class")) {
			return nil
		}
		returns := function.Get("body").Find(func(r *node) bool {
			return r.Is("return") && r.Item(0) != nil && !r.Item(0).Is("null") && r.Within("function") == function
		})
		if returns == nil || function.Get("type").Text() == "void" || n.Sibling(-1).Item(0).Name() == call.Name() || !valueUsed(s, function) {
			return nil
		}
		return found(call, "The result of this call is dropped, so '%s' returns nothing on this path.", call.Name()).patch(before(n, "return "))
	},
	c: []string{
		`int gcd(int p, int q) { if (q == 0) return p; else «→return »gcd(q, p % q); } § n = gcd(n, 4);`,
		`int down(int p) { if (p == 0) return 0; down(p - 1); } § down(n);`,
	},
	python: []string{
		"def gcd(p, q):\n    if q == 0:\n        return p\n    «→return »gcd(q, p % q)\n§pass",
		"def down(p):\n    if p == 0:\n        return\n    down(p - 1)\n§pass",
	},
}

// final reports whether its function ends when a statement does.
func final(n *node) bool {
	for ; !n.Parent.Is("function"); n = n.Parent {
		if !n.Parent.Is("block", "if", "else") || n.Parent.Is("block") && n.Sibling(1) != nil {
			return false
		}
	}
	return true
}

// valueUsed reports whether a function's result is wanted: by a caller, or because it has none in this file.
func valueUsed(s *scene, function *node) bool {
	called := false
	for call := range s.root.All("call") {
		if call.Name() == function.Name() && !function.Holds(call) {
			if called = true; !call.Outer().Is("statement") {
				return true
			}
		}
	}
	return !called
}
