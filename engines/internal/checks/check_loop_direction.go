package checks

import (
	"cmp"
	"strings"
)

var loopDirection = check{
	code: "loop-direction",
	at:   []string{"for", "call"},
	hint: "This loop counts away from its limit, so it never starts or never ends.",
	look: func(p *Pass, n *node) *Finding {
		if n.Is("call") {
			return p.emptyRange(n)
		}
		c, ok := countingOf(n)
		countsUp := c.step > 0
		if !ok || c.test.Does("<", "<=") == countsUp {
			return nil
		}
		body := cmp.Or(n.Get("body"), n)
		if !p.unchanged(c.test, body.Span) || !isPure(c.bound) {
			return nil
		}
		if !countsUp && !equals(c.start, 0) && p.isUnsigned(c.counter) {
			return nil // it counts down until it wraps round
		}
		const message = "%s moves away from the limit in %s, so the loop never starts or never ends."
		f := found(c.update, message, c.update, c.test)
		turnStep := replace(c.update, strings.NewReplacer("+", "-", "-", "+").Replace(c.update.Text()))
		turnTest := replace(c.test.Operator(), strings.NewReplacer("<", ">", ">", "<").Replace(c.test.Operator().Kind))
		// The start says which was meant: a loop from a number usually counts up, and one from a variable down.
		if isLiteral(c.start) == countsUp && isLiteral(c.start) != isLiteral(c.bound) {
			return f.patch(turnTest).patch(turnStep)
		}
		return f.patch(turnStep).patch(turnTest)
	},
	examples: Examples{
		Braces: []string{
			`for (i = n; i >= 1; «i++→i--») sum += i;`,
			`for (i = 0; i «>→<» n; i++) sum += i;`,
			`for (i = 0; i < n; «i = i - 1→i = i + 1») sum += i;`,
			`for (i = 0; i < n; i--) n -= 2;`,
		},
		C: []string{
			`for (unsigned k = n - 1; k < n; k--) sum++;`,
		},
		Python: []string{
			`for i in range(len(a) - 1, -1«→, -1»): print(i)`,
			`for i in range(0, len(a), «-1→1»): print(i)`,
			`for i in range(-n, 0): print(i)`,
		},
	},
}

func (p *Pass) isUnsigned(name *node) bool {
	return p.traits.Unsigned && strings.Contains(p.declaration(name).Within("declaration").Text(), "unsigned")
}

// emptyRange finds a range between zero and a length that steps the wrong way.
func (p *Pass) emptyRange(call *node) *Finding {
	if !p.traits.CountsWithRange || !p.CallsLibrary(call, "range") {
		return nil
	}
	start, stop, step := Argument(call, 0), Argument(call, 1), Argument(call, 2)
	atEnd := func(n *node) bool {
		lastIndex := n.Does("-") && p.measured(n.Get("left")) != nil && equals(n.Get("right"), 1)
		return lastIndex || p.measured(n) != nil
	}
	switch {
	case step == nil && atEnd(start) && (equals(stop, 0) || equals(stop, -1)):
		return found(call, "This range is empty, because without a step of -1 it counts up.").patch(after(stop, ", -1"))
	case equals(step, -1) && equals(start, 0) && atEnd(stop):
		return found(call, "This range is empty, because it counts down from below its end.").patch(replace(step, "1"))
	}
	return nil
}
