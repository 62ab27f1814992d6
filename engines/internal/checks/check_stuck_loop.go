package checks

import (
	"slices"
	"strings"
)

var stuckLoop = check{
	code: "stuck-loop", at: []string{"while"},
	look: func(s *scene, n *node) *Finding {
		test, body := n.Get("condition"), n.Get("body")
		counter, bound := sides(test)
		end := last(body)
		if !test.Does(orderings...) || s.local(counter) == nil || !body.Is("block") || end == nil || body.Has("break", "return", "throw", "goto_statement", "yield") {
			return nil
		}
		sequence := s.measured(bound)
		fixed := literal(bound) || s.local(bound) != nil || s.local(sequence) != nil &&
			!slices.ContainsFunc(inside(s.local(sequence).mentions, body.Span), func(m *node) bool { return !m.Parent.Is("index") || m.Within("delete_statement") != nil })
		unseen := body.Find(func(call *node) bool {
			// A macro or an exit could end the loop.
			return call.Is("call") && (strings.Contains(call.Name(), "exit") || s.c() && strings.ToUpper(call.Name()) == call.Name())
		})
		escapes := slices.ContainsFunc(s.local(counter).writes, func(w *node) bool { return w.Outer().Does("&") && !w.Outer().Outer().Is("argument_list") })
		if !fixed || unseen != nil || escapes || !s.steady(test, body.Span) || s.python() && n.Within("try") != nil {
			return nil
		}
		step := counter.Text() + s.word(" += 1", "++;")
		if test.Does(">", ">=") {
			step = counter.Text() + s.word(" -= 1", "--;")
		}
		return found(test, "Nothing in the loop changes %s, so once it starts it never ends.", test).
			patch(after(end, s.gap(end)+step)).titled("Add '%s' at the end of the loop", step)
	},
	braces: []string{`while (i < n) { sum += i;«→ i++;» }`, `while (i < n) { n--; }`, `while (i < n) { if (++sum > 9) break; }`},
	python: []string{"while i < len(a):\n    print(a[i])«→\n    i += 1»", "while i < len(a):\n    a.pop()"},
}
