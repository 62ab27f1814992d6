package checks

import "strings"

var reversedCompound = check{
	code: "reversed-compound",
	at:   []string{"assign"},
	hint: "This only sets the variable, and does not change it by that much.",
	look: func(p *Pass, n *node) *Finding {
		if !n.Does("=") || !n.Outer().Is("statement", "for") || n.Within(loops...) == nil {
			return nil
		}
		at := n.Operator().End
		rest := p.Text[at:n.End]
		plus := strings.HasPrefix(rest, "+") && !strings.HasPrefix(rest, "++")
		// x=-1 and x =-1 are ordinary. A minus counts only with a space after it.
		minus := strings.HasPrefix(rest, "- ")
		if !plus && !minus {
			return nil
		}
		sign := rest[:1]
		return found(n, "'=%s' only sets %s, where '%[1]s=' would change it by that much.", sign, n.Get("left")).
			patch(between(at-1, at+1, sign+"="))
	},
	examples: Examples{
		Braces: []string{
			`for (i = 0; i < n; i++) sum «=+→+=» i;`,
			`for (i = 0; i < n; i++) sum=-1;`,
		},
		Python: []string{
			`for v in a: n «=-→-=» v`,
			`for v in a: n = -v`,
		},
	},
}
