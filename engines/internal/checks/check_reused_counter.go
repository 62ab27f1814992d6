package checks

// Java forbids the patch's second declaration, and in Python the outer loop is not disturbed.
var reusedCounter = check{
	code: "reused-counter",
	at:   []string{"for"},
	look: func(p *Pass, n *node) *Finding {
		around, init := n.Within("for"), n.Get("init")
		inner, ok := countingOf(n)
		outer, nested := countingOf(around)
		if !ok || !nested || !init.Is("assign") || !isLiteral(inner.start) {
			return nil
		}
		counter := p.local(inner.counter)
		if counter == nil || counter != p.local(outer.counter) || around.Get("body").Has("break", "return") {
			return nil
		}
		return found(init, "This loop restarts %s, which is also the counter of the loop around it.", inner.counter).
			patch(before(inner.counter, "int "))
	},
	examples: Examples{
		C: []string{
			`for (i = 0; i < n; i++) for («→int »i = 0; i < 3; i++) sum++;`,
			`for (i = 0; i < n; i++) for (i = i + 1; i < 3; i++) sum++;`,
		},
	},
}
