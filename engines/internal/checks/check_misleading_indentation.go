package checks

import (
	"cmp"
	"strings"
)

// Beginners indent loosely, so the layout must be exact: the header, two lines at one deeper level, and then back.
var misleadingIndentation = check{
	code: "misleading-indentation", at: []string{"if", "for", "while", "each"},
	look: func(s *scene, n *node) *Finding {
		body, stray := cmp.Or(n.Get("body"), n.Get("consequence")), n.Sibling(1)
		if !body.Is("statement") || body.Item(0) == nil || n.Get("alternative") != nil || !stray.Is("statement", "break", "continue") ||
			!s.opensLine(n) || !s.opensLine(body) || !s.opensLine(stray) || stray.Line() != s.Lines.At(body.End)+1 {
			return nil
		}
		outer, inner := s.Lines.Indent(n.Line()), s.Lines.Indent(body.Line())
		end := stray
		for end.Sibling(1) != nil && s.Lines.Indent(end.Sibling(1).Line()) == inner {
			end = end.Sibling(1)
		}
		level := func(other *node) bool { return other == nil || s.Lines.Indent(other.Line()) == outer }
		if len(inner) <= len(outer)+1 || !strings.HasPrefix(inner, outer) || s.Lines.Indent(stray.Line()) != inner || !level(end.Sibling(1)) || !level(n.Sibling(-1)) {
			return nil
		}
		header := s.Tokens[s.TokenFrom(body.Start)-1].End
		return found(stray, "This line is indented under the '%s', but without braces it is not part of it.", n.Tokens()[0].Text).
			patch(between(header, header, " {"), after(end, s.newline(n)+"}")).titled("Put braces round the indented lines")
	},
	braces: []string{
		"if (n > 0)«→ {»\n    sum++;\n    j++;«→\n}»\ni++;",
		"if (n > 0)\n    sum++;\nj++;",
	},
}
