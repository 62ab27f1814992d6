package checks

import "strings"

// A copied loop keeps one of the old loop's names.
var wrongCounter = check{
	code: "wrong-counter", at: []string{"for"},
	look: func(s *scene, n *node) *Finding {
		counter, _ := assignment(n.Get("init"))
		test, body := n.Get("condition"), n.Get("body")
		stepped, _ := stepOf(n.Get("update"))
		compared := test.Get("left")
		if !test.Does(orderings...) || body == nil || s.local(counter) == nil || s.local(stepped) == nil || s.local(compared) == nil ||
			contains(test, stepped) || !pure(test) || !s.steady(test, body.Span) {
			return nil
		}
		f := found(test, "This loop steps %s and tests %s, which it never changes.", stepped, compared)
		switch {
		case counter.Same(compared):
			return f.patch(replace(n.Get("update"), strings.ReplaceAll(n.Get("update").Text(), stepped.Text(), counter.Text())))
		case counter.Same(stepped) && !body.Has("break", "return"):
			return f.patch(replace(compared, counter.Text()))
		}
		return nil
	},
	braces: []string{
		`for (j = 0; j < n; «i→j»++) sum += j;`,
		`for (j = 0; «i→j» < n; j++) sum += j;`,
		`for (j = 0; i < n; j++) i += 2;`,
		`for (j = 0; n > j; j++) sum += j;`,
	},
}
