package checks

import (
	"slices"
	"strings"
)

// Falling through is often meant, so a case counts only if the next one overwrites or repeats what it did.
var fallThrough = check{
	code: "fall-through", at: []string{"case_statement", "switch_block_statement_group"},
	look: func(s *scene, n *node) *Finding {
		end, next := n.Item(-1), n.Sibling(1)
		first := next.Find(func(inner *node) bool { return inner.Is("statement") })
		if !end.Is("statement") || first == nil || first.Parent != next || strings.Contains(strings.ToLower(s.Text[n.Start:next.Start]), "fall") {
			return nil
		}
		set, _ := assignment(end)
		reset, value := assignment(first)
		prints := func(statement *node) bool {
			return slices.Contains([]string{"printf", "puts", "println"}, statement.Item(0).Name())
		}
		breaks := n.Sibling(-1).Item(-1).Is("break") || next.Item(-1).Is("break") && next.Sibling(1) != nil
		if (!set.Same(reset) || contains(value, set)) && (!prints(end) || !prints(first) || !breaks) {
			return nil
		}
		return found(end, "With no 'break' after this, the next case runs too.").patch(after(end, s.gap(end)+"break;")).titled("Add 'break;'")
	},
	braces: []string{
		`switch (n) { case 1: j = 31;«→ break;» case 2: j = 28; }`,
		`switch (n) { case 1: case 3: j = 31; break; default: j = 30; }`,
		`switch (n) { case 2: j += 28; case 1: j += 31; }`,
	},
}
