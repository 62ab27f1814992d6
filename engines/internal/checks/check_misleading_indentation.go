package checks

import (
	"cmp"
	"strings"
)

// Beginners indent loosely, so the layout must be exact: the header, two lines at one deeper level, and then back.
var misleadingIndentation = check{
	code: "misleading-indentation",
	at:   []string{"if", "for", "while", "each"},
	look: func(p *Pass, n *node) *Finding {
		body := cmp.Or(n.Get("body"), n.Get("consequence"))
		if !body.Is("statement") || body.Item(0) == nil || n.Get("alternative") != nil {
			return nil
		}
		stray := n.Sibling(1)
		if !stray.Is("statement", "break", "continue") || stray.Line() != p.Lines.At(body.End)+1 {
			return nil
		}
		if !p.opensLine(n) || !p.opensLine(body) || !p.opensLine(stray) {
			return nil
		}
		outer, inner := p.indent(n), p.indent(body)
		deeper := len(inner) > len(outer)+1 && strings.HasPrefix(inner, outer)
		if !deeper || p.indent(stray) != inner {
			return nil
		}
		end := stray
		for end.Sibling(1) != nil && p.indent(end.Sibling(1)) == inner {
			end = end.Sibling(1)
		}
		level := func(other *node) bool { return other == nil || p.indent(other) == outer }
		if !level(n.Sibling(-1)) || !level(end.Sibling(1)) {
			return nil
		}
		headerEnd := p.Tokens[p.TokenFrom(body.Start)-1].End
		const message = "This line is indented under the '%s', but without braces it is not part of it."
		return found(stray, message, n.Tokens()[0].Text).
			patch(between(headerEnd, headerEnd, " {"), after(end, p.newline(n)+"}")).
			titled("Put braces round the indented lines")
	},
	examples: Examples{
		Braces: []string{
			"if (n > 0)«→ {»\n    sum++;\n    j++;«→\n}»\ni++;",
			"if (n > 0)\n    sum++;\nj++;",
		},
	},
}
