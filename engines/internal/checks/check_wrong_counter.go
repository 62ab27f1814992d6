package checks

import "strings"

// A copied loop keeps one of the old loop's names.
var wrongCounter = check{
	code: "wrong-counter",
	at:   []string{"for"},
	look: func(p *Pass, n *node) *Finding {
		test, update, body := n.Get("condition"), n.Get("update"), n.Get("body")
		if !test.Does(orderings...) || !isPure(test) || body == nil {
			return nil
		}
		counter, _ := assignment(n.Get("init"))
		stepped, _ := stepOf(update)
		compared := test.Get("left")
		if p.local(counter) == nil || p.local(stepped) == nil || p.local(compared) == nil {
			return nil
		}
		if contains(test, stepped) || !p.unchanged(test, body.Span) {
			return nil
		}
		f := found(test, "This loop steps %s and tests %s, which it never changes.", stepped, compared)
		switch {
		case counter.Same(compared):
			return f.patch(replace(update, strings.ReplaceAll(update.Text(), stepped.Text(), counter.Text())))
		case counter.Same(stepped) && !body.Has("break", "return"):
			return f.patch(replace(compared, counter.Text()))
		}
		return nil
	},
	examples: Examples{
		Braces: []string{
			`for (j = 0; j < n; «i→j»++) sum += j;`,
			`for (j = 0; «i→j» < n; j++) sum += j;`,
			`for (j = 0; i < n; j++) i += 2;`,
			`for (j = 0; n > j; j++) sum += j;`,
		},
	},
}
