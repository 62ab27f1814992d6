package checks

import (
	"slices"
	"strings"

	"darn/analysis"
)

// Many correct programs take one from a size, so the file itself must show how the container can be empty.
var sizeBelowZero = check{
	code: "size-below-zero",
	at:   []string{"for", "while"},
	hint: "An unsigned number cannot go below zero, and becomes huge instead.",
	look: func(p *Pass, n *node) *Finding {
		test := n.Get("condition")
		counter, bound := sides(test)
		if test.Does(">=") && equals(bound, 0) {
			return p.unsignedCountdown(n)
		}
		size, less := sides(bound)
		amount, _ := integer(less)
		sequence := p.measured(size)
		if !test.Does("<", "<=") || !counter.Is("name") || !bound.Does("-") || amount <= 0 {
			return nil
		}
		if !p.mayBeEmpty(sequence, n) {
			return nil
		}
		mended := counter.Text() + " + " + less.Text() + " " + test.Operator().Kind + " " + size.Text()
		if test.Does("<=") && amount == 1 {
			mended = counter.Text() + " < " + size.Text()
		}
		return found(bound, "If %s is empty, %s is a huge number, because a size cannot go below zero.", sequence, bound).
			patch(replace(test, mended))
	},
	examples: Examples{
		Cpp: []string{
			`vector<int> w; while (cin >> j) w.push_back(j); for (i = 0; «i < w.size() - 1→i + 1 < w.size()»; i++) sum++;`,
			`void show(const string &t) { for (int k = 0; «k <= t.size() - 1→k < t.size()»; k++) cout << t[k]; }
			§ show("");`,
			`for («size_t→int» k = v.size() - 1; k >= 0; k--) sum += v[k];`,
			`vector<int> w; while (cin >> j) w.push_back(j);
			if (w.empty()) return 1; for (i = 0; i < w.size() - 1; i++) sum++;`,
			`vector<int> w; w.push_back(j); for (i = 0; i < w.size() - 1; i++) sum++;`,
			`void show(const string &t) { for (int k = 0; k < t.size() - 1; k++) cout << t[k]; } § show("ab");`,
		},
	},
}

// unsignedCountdown finds a loop that waits for an unsigned counter to go below zero.
func (p *Pass) unsignedCountdown(loop *node) *Finding {
	c, ok := countingOf(loop)
	written := loop.Get("init").Get("type")
	if !ok || c.step > 0 || written == nil || p.mayBeLeft(loop) {
		return nil
	}
	startsFromSize := p.measured(c.start) != nil || p.measured(c.start.Get("left")) != nil
	text := written.Text()
	isUnsigned := strings.Contains(text, "unsigned") || strings.HasSuffix(text, "size_t") || text == "auto" && startsFromSize
	if !isUnsigned {
		return nil
	}
	return found(c.test, "%s is unsigned, so it never goes below zero, and %s is always true.", c.counter, c.test).
		patch(replace(written, "int")).titled("Make %s an 'int'", c.counter)
}

// mayBeEmpty reports whether the file shows a way for a container to be empty at a node, and has no test of that.
func (p *Pass) mayBeEmpty(sequence, at *node) bool {
	if sequence.Is("initializer_list", "string") {
		return oneOf(sequence.Text(), "{}", `""`)
	}
	v := p.variables[sequence]
	if v == nil || v.declared == nil || v.scope == nil || p.isTestedBefore(v, at) {
		return false
	}
	writes := inside(v.writes, analysis.Span{Start: v.declared.End, End: at.Start})
	if !every(writes, func(write *node) bool { return p.mayAddNothing(write, v, at) }) {
		return false
	}
	if parameter := v.declared.Within("parameter_declaration"); parameter != nil {
		i := slices.Index(parameter.Parent.Items(), parameter)
		return p.root.Find(func(call *node) bool {
			isCall := call.Is("call") && call.Name() == v.scope.Name()
			// A caller's own parameter is not followed, since calls may go round in a circle.
			return isCall && p.declaration(Argument(call, i)).Within("parameter_declaration") == nil &&
				p.mayBeEmpty(Argument(call, i), call)
		}) != nil
	}
	value := valueOf(v.declared)
	if value.Is("argument_list") {
		return p.mayBeZero(value.Item(0), at)
	}
	return v.declared.Parent.Is("declaration") || value.Is("initializer_list", "string") && p.mayBeEmpty(value, at)
}

// isTestedBefore reports whether a branch or an assertion before a node, or a loop around it, looks at a variable.
func (p *Pass) isTestedBefore(v *variable, at *node) bool {
	return v.anyMention(func(m *node) bool {
		loop := m.Within("for", "while", "do")
		guards := loop != at && loop.Get("condition").Holds(m) && (loop.Holds(at) || loop.Is("do"))
		isAsserted := m.Within("statement").Item(0).Name() == "assert"
		return m.Start < at.Start && (m.Within("if").Get("condition").Holds(m) || guards || isAsserted)
	})
}

// mayBeZero reports whether a count is typed in, and not tested before a node.
func (p *Pass) mayBeZero(count, at *node) bool {
	v := p.local(count)
	return v != nil && slices.ContainsFunc(v.writes, p.isTyped) && !p.isTestedBefore(v, at)
}

// mayAddNothing reports whether a container can still be empty after a write to it, and the loops around that.
func (p *Pass) mayAddNothing(write *node, v *variable, at *node) bool {
	if p.isTyped(write) {
		return write.Outer().Is("argument_list") // a line can be empty, and a word cannot
	}
	if !receives(write, changingMethods...) && !write.Outer().Does("+=") {
		return false
	}
	branch, loop := write.Within("if"), write.Within(loops...)
	switch {
	case branch != nil && !branch.Holds(at) && branch.Get("alternative") == nil && branch.Start > v.declared.Start:
		return true
	case loop == nil || loop.Holds(at):
		return receives(write, "clear", "reserve")
	}
	test := loop.Get("condition")
	return p.isInput(test) || test.Name() == "getline" || p.mayBeZero(test.Get("right"), at)
}
