package checks

import (
	"slices"
	"strings"
)

var stuckLoop = check{
	code: "stuck-loop",
	at:   []string{"while"},
	look: func(p *Pass, n *node) *Finding {
		test, body := n.Get("condition"), n.Get("body")
		counter, bound := sides(test)
		v := p.local(counter)
		end := lastStatement(body)
		if !test.Does(orderings...) || v == nil || !body.Is("block") || end == nil {
			return nil
		}
		if p.mayBeLeft(n) || !p.unchanged(test, body.Span) {
			return nil
		}
		if !p.isFixedBound(bound, body) || slices.ContainsFunc(v.writes, keepsAddress) {
			return nil
		}
		step := counter.Text() + p.traits.Increment
		if test.Does(">", ">=") {
			step = counter.Text() + p.traits.Decrement
		}
		return found(test, "Nothing in the loop changes %s, so once it starts it never ends.", test).
			patch(p.insertAfter(end, step)).titled("Add '%s' at the end of the loop", step)
	},
	examples: Examples{
		Braces: []string{
			`while (i < n) { sum += i;«→ i++;» }`,
			`while (i < n) { n--; }`,
			`while (i < n) { if (++sum > 9) break; }`,
		},
		Cpp: []string{
			`while (i < v.size()) { cout << v[i];«→ i++;» }`,
			`while (i < n) { cin >> i; }`,
			`void step(int &k) { k++; } § while (i < n) { step(i); }`,
			`auto step = [&] { i++; }; while (i < n) { step(); }`,
		},
		Python: []string{
			"while i < len(a):\n    print(a[i])«→\n    i += 1»",
			"while i < len(a):\n    a.pop()",
		},
	},
}

// mayBeLeft reports whether something other than its test could end a loop.
func (p *Pass) mayBeLeft(loop *node) bool {
	body := loop.Get("body")
	if body.Has("break", "return", "throw", "goto_statement", "yield") {
		return true
	}
	for call := range body.All("call") {
		macro := p.traits.Macros && strings.ToUpper(call.Name()) == call.Name()
		if macro || strings.Contains(call.Name(), "exit") {
			return true
		}
	}
	return p.traits.RaisesOnPurpose && loop.Within("try") != nil
}

// isFixedBound reports whether only an assignment could change a loop's bound. The bound is then a constant,
// a local variable, or the length of a local sequence that the body only indexes.
func (p *Pass) isFixedBound(bound, body *node) bool {
	if isLiteral(bound) || p.local(bound) != nil {
		return true
	}
	sequence := p.local(p.measured(bound))
	onlyIndexes := func(m *node) bool { return m.Parent.Is("index") && m.Within("delete_statement") == nil }
	return sequence != nil && every(inside(sequence.mentions, body.Span), onlyIndexes)
}

// keepsAddress reports whether a mention takes its variable's address, other than to pass it to a function.
func keepsAddress(mention *node) bool {
	outer := mention.Outer()
	return outer.Does("&") && !outer.Outer().Is("argument_list")
}
