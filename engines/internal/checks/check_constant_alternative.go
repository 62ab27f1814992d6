package checks

import "darn/analysis"

var constantAlternative = check{
	code: "constant-alternative",
	at:   []string{"binary"},
	look: func(_ *Pass, n *node) *Finding {
		if !n.Does(logical...) || !isCondition(n) || n.Outer().Does(n.Operator().Kind) {
			return nil
		}
		var f *Finding
		var edits []analysis.Edit
		var test *node // the latest comparison among the terms
		for _, term := range terms(n, n.Operator().Kind) {
			if term.Does("==", "!=") && isPure(term.Get("left")) {
				test = term
				continue
			}
			constant := isLiteral(term) || term.Is("list", "tuple")
			if test == nil || !constant || term.Kind != test.Get("right").Kind || equals(term, 0) {
				continue
			}
			if f == nil {
				f = found(n, "%s is not compared with %s; standing alone, it is always true.", term, test.Get("left"))
			}
			edits = append(edits, before(term, test.Items()[0].Text()+" "+test.Operator().Kind+" "))
		}
		if f == nil {
			return nil
		}
		return f.patch(edits...)
	},
	examples: Examples{
		C: []string{
			`if (c == 'a' || «→c == »'e' || «→c == »'i') sum++;`,
			`if (n == 1 || j) sum++;`,
		},
		Python: []string{
			`if s == "y" or «→s == »"Y": print(1)`,
			`s = s == "" or "none"`,
		},
	},
}
