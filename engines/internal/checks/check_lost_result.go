package checks

var lostResult = check{
	code: "lost-result",
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		call, function := n.Item(0), n.Within("function")
		if !callsItself(function, call) || call.Name() == "main" || !endsFunction(n) {
			return nil
		}
		secondOfTwo := n.Sibling(-1).Item(0).Name() == call.Name()
		if secondOfTwo || !returnsValue(function) || !p.resultWanted(function) {
			return nil
		}
		return found(call, "The result of this call is dropped, so '%s' returns nothing on this path.", call.Name()).
			patch(before(n, "return "))
	},
	examples: Examples{
		C: []string{
			`int gcd(int p, int q) { if (q == 0) return p; else «→return »gcd(q, p % q); } § n = gcd(n, 4);`,
			`int down(int p) { if (p == 0) return 0; down(p - 1); } § down(n);`,
		},
		Python: []string{
			"def gcd(p, q):\n    if q == 0:\n        return p\n    «→return »gcd(q, p % q)\n§pass",
			"def down(p):\n    if p == 0:\n        return\n    down(p - 1)\n§pass",
		},
	},
}

func callsItself(function, call *node) bool {
	if !call.Is("call") || function == nil || call.Name() != function.Name() {
		return false
	}
	if receiver := Receiver(call).Text(); receiver != "" {
		return receiver == "self"
	}
	isMethod := function.Parent.Parent.Is("class")
	return !isMethod
}

// returnsValue reports whether a function returns a value on some path.
func returnsValue(function *node) bool {
	if function.Get("type").Text() == "void" {
		return false
	}
	for statement := range function.Get("body").All("return") {
		value := statement.Item(0)
		if value != nil && !value.Is("null") && statement.Within("function") == function {
			return true
		}
	}
	return false
}

// endsFunction reports whether nothing more of its function runs after a statement.
func endsFunction(n *node) bool {
	for ; !n.Parent.Is("function"); n = n.Parent {
		followed := n.Parent.Is("block") && n.Sibling(1) != nil
		if followed || !n.Parent.Is("block", "if", "else") {
			return false
		}
	}
	return true
}

// resultWanted reports whether a caller uses a function's result, or the function has no caller in this file.
func (p *Pass) resultWanted(function *node) bool {
	called := false
	for call := range p.root.All("call") {
		if call.Name() != function.Name() || function.Holds(call) {
			continue
		}
		if !call.Outer().Is("statement") {
			return true
		}
		called = true
	}
	return !called
}
