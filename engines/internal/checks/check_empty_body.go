package checks

import "cmp"

// An empty loop can be meant, so one counts only if what follows is laid out as its body.
var emptyBody = check{
	code: "empty-body", at: []string{"if", "for", "while", "each"},
	look: func(s *scene, n *node) *Finding {
		tokens, next := n.Tokens(), n.Sibling(1)
		end := tokens[len(tokens)-1]
		body := cmp.Or(n.Get("body"), n.Get("consequence"))
		if end.Text != ";" || body != nil && body.Text() != ";" || n.Get("alternative") != nil || next == nil {
			return nil
		}
		indented := next.Line() > n.Line() && s.opensLine(n) && len(s.Lines.Indent(next.Line())) > len(s.Lines.Indent(n.Line()))
		if s.Lines.At(end.Start) != s.Lines.At(tokens[len(tokens)-2].Start) || !next.Is("block") && !indented && !n.Is("if") {
			return nil
		}
		return found(n, "The ';' ends this '%s', so the code after it is not its body.", tokens[0].Text).
			patch(between(end.Start, end.End, "")).titled("Remove the ';'")
	},
	braces: []string{
		"if (n > 0)«;→»\n  sum++;",
		"for (i = 0; i < n; i++)«;→» { sum += i; }",
		"for (i = 0; a[i] != 0; i++);\nsum = i;",
		"if (n > 0); else sum++;\nsum++;",
	},
}
