package checks

// Java forbids the patch's second declaration, and in Python the outer loop is not disturbed.
var reusedCounter = check{
	code: "reused-counter", at: []string{"for"},
	look: func(s *scene, n *node) *Finding {
		inner, ok := countingOf(n)
		outer, nested := countingOf(n.Within("for"))
		if !ok || !nested || !n.Get("init").Is("assign") || s.local(inner.counter) == nil || s.local(inner.counter) != s.local(outer.counter) ||
			!literal(inner.start) || n.Within("for").Get("body").Has("break", "return") {
			return nil
		}
		return found(n.Get("init"), "This loop restarts %s, which is also the counter of the loop around it.", inner.counter).
			patch(before(inner.counter, "int "))
	},
	c: []string{
		`for (i = 0; i < n; i++) for («→int »i = 0; i < 3; i++) sum++;`,
		`for (i = 0; i < n; i++) for (i = i + 1; i < 3; i++) sum++;`,
	},
}
