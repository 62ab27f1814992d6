package checks

import "cmp"

// An empty loop can be meant, so one counts only if what follows is laid out as its body.
var emptyBody = check{
	code: "empty-body",
	at:   []string{"if", "for", "while", "each"},
	look: func(p *Pass, n *node) *Finding {
		tokens := n.Tokens()
		end := tokens[len(tokens)-1]
		body := cmp.Or(n.Get("body"), n.Get("consequence"))
		next := n.Sibling(1)
		empty := end.Text == ";" && (body == nil || body.Text() == ";")
		if !empty || n.Get("alternative") != nil || next == nil {
			return nil
		}
		if p.Lines.At(end.Start) != p.Lines.At(tokens[len(tokens)-2].Start) {
			return nil // a ';' on a line of its own is meant
		}
		indented := next.Line() > n.Line() && p.opensLine(n) && len(p.indent(next)) > len(p.indent(n))
		if !n.Is("if") && !next.Is("block") && !indented {
			return nil
		}
		return found(n, "The ';' ends this '%s', so the code after it is not its body.", tokens[0].Text).
			patch(between(end.Start, end.End, "")).titled("Remove the ';'")
	},
	examples: Examples{
		Braces: []string{
			"if (n > 0)«;→»\n  sum++;",
			"for (i = 0; i < n; i++)«;→» { sum += i; }",
			"for (i = 0; a[i] != 0; i++);\nsum = i;",
			"if (n > 0); else sum++;\nsum++;",
		},
	},
}
