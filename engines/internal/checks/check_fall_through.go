package checks

import "strings"

// Falling through is often meant, so a case counts only if the next one overwrites or repeats what it did.
var fallThrough = check{
	code: "fall-through",
	at:   []string{"case_statement", "switch_block_statement_group"},
	hint: "When this case ends, the next one runs too.",
	look: func(p *Pass, n *node) *Finding {
		end, next := n.Item(-1), n.Sibling(1)
		first := next.Find(func(inner *node) bool { return inner.Is("statement") })
		if !end.Is("statement") || first == nil || first.Parent != next {
			return nil
		}
		if strings.Contains(strings.ToLower(p.Text[n.Start:next.Start]), "fall") {
			return nil // a comment says that it is meant
		}
		set, _ := assignment(end)
		reset, value := assignment(first)
		overwrites := set.Same(reset) && !contains(value, set)
		prints := func(statement *node) bool {
			name, _ := statement.Item(0).Invocation()
			return oneOf(name, "printf", "puts", "println", "cout")
		}
		previousBreaks := n.Sibling(-1).Item(-1).Is("break")
		nextBreaks := next.Item(-1).Is("break") && next.Sibling(1) != nil
		printsTwice := prints(end) && prints(first) && (previousBreaks || nextBreaks)
		if !overwrites && !printsTwice {
			return nil
		}
		return found(end, "With no 'break' after this, the next case runs too.").
			patch(p.insertAfter(end, "break;")).titled("Add 'break;'")
	},
	examples: Examples{
		Braces: []string{
			`switch (n) { case 1: j = 31;«→ break;» case 2: j = 28; }`,
			`switch (n) { case 1: case 3: j = 31; break; default: j = 30; }`,
			`switch (n) { case 2: j += 28; case 1: j += 31; }`,
		},
		Cpp: []string{
			`switch (n) { case 1: cout << "one"; break; case 2: cout << "two";«→ break;» default: cout << "many"; }`,
		},
	},
}
