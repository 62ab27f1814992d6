package checks

import (
	"cmp"
	"strings"
)

var loopDirection = check{
	code: "loop-direction", at: []string{"for", "call"},
	look: func(s *scene, n *node) *Finding {
		if n.Is("call") {
			return emptyRange(s, n)
		}
		c, ok := countingOf(n)
		body := cmp.Or(n.Get("body"), n)
		if !ok || c.test.Does("<", "<=") == (c.step > 0) || !s.steady(c.test, body.Span) || !pure(c.bound) {
			return nil
		}
		if c.step < 0 && !equals(c.start, 0) && s.c() && strings.Contains(s.declaration(c.counter).Within("declaration").Text(), "unsigned") {
			return nil // it counts down until it wraps round
		}
		f := found(c.update, "%s moves away from the limit in %s, so the loop never starts or never ends.", c.update, c.test)
		turned := replace(c.update, strings.NewReplacer("+", "-", "-", "+").Replace(c.update.Text()))
		flipped := replace(c.test.Operator(), strings.NewReplacer("<", ">", ">", "<").Replace(c.test.Operator().Kind))
		// The start says which was meant: a loop from a number usually counts up, and one from a variable down.
		if literal(c.start) == (c.step > 0) && literal(c.start) != literal(c.bound) {
			return f.patch(flipped).patch(turned)
		}
		return f.patch(turned).patch(flipped)
	},
	braces: []string{
		`for (i = n; i >= 1; «i++→i--») sum += i;`,
		`for (i = 0; i «>→<» n; i++) sum += i;`,
		`for (i = 0; i < n; «i = i - 1→i = i + 1») sum += i;`,
		`for (i = 0; i < n; i--) n -= 2;`,
	},
	c: []string{`for (unsigned k = n - 1; k < n; k--) sum++;`},
	python: []string{
		`for i in range(len(a) - 1, -1«→, -1»): print(i)`,
		`for i in range(0, len(a), «-1→1»): print(i)`,
		`for i in range(-n, 0): print(i)`,
	},
}

func emptyRange(s *scene, call *node) *Finding {
	if !s.python() || !s.library(call, "range") {
		return nil
	}
	start, stop, step := argument(call, 0), argument(call, 1), argument(call, 2)
	length := func(n *node) bool {
		return s.measured(n) != nil || n.Does("-") && s.measured(n.Get("left")) != nil && equals(n.Get("right"), 1)
	}
	switch {
	case step == nil && length(start) && (equals(stop, 0) || equals(stop, -1)):
		return found(call, "This range is empty, because without a step of -1 it counts up.").patch(after(stop, ", -1"))
	case equals(step, -1) && equals(start, 0) && length(stop):
		return found(call, "This range is empty, because it counts down from below its end.").patch(replace(step, "1"))
	}
	return nil
}
