package checks

import "strings"

var reversedCompound = check{
	code: "reversed-compound", at: []string{"assign"},
	look: func(s *scene, n *node) *Finding {
		if !n.Does("=") || !n.Outer().Is("statement", "for") || n.Within(loops...) == nil {
			return nil
		}
		at := n.Operator().End
		// x=-1 and x =-1 are ordinary. A minus counts only with a space after it.
		if rest := s.Text[at:n.End]; (!strings.HasPrefix(rest, "+") || strings.HasPrefix(rest, "++")) && !strings.HasPrefix(rest, "- ") {
			return nil
		}
		sign := s.Text[at : at+1]
		return found(n, "'=%s' only sets %s, where '%[1]s=' would change it by that much.", sign, n.Get("left")).patch(between(at-1, at+1, sign+"="))
	},
	braces: []string{`for (i = 0; i < n; i++) sum «=+→+=» i;`, `for (i = 0; i < n; i++) sum=-1;`},
	python: []string{`for v in a: n «=-→-=» v`, `for v in a: n = -v`},
}
