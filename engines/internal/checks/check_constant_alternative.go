package checks

import (
	"cmp"

	"darn/analysis"
)

var constantAlternative = check{
	code: "constant-alternative", at: []string{"binary"},
	look: func(_ *scene, n *node) *Finding {
		if !n.Does(logical...) || !tested(n) || n.Outer().Does(n.Operator().Kind) {
			return nil
		}
		var f *Finding
		var edits []analysis.Edit
		var test *node
		for _, term := range terms(n, n.Operator().Kind) {
			switch compared := test.Get("right"); {
			case term.Does("==", "!=") && pure(term.Get("left")):
				test = term
			case test != nil && term.Kind == compared.Kind && (literal(term) || term.Is("list", "tuple")) && !equals(term, 0):
				f = cmp.Or(f, found(n, "%s is not compared with %s; standing alone, it is always true.", term, test.Get("left")))
				edits = append(edits, before(term, test.Items()[0].Text()+" "+test.Operator().Kind+" "))
			}
		}
		if f == nil {
			return nil
		}
		return f.patch(edits...)
	},
	c:      []string{`if (c == 'a' || «→c == »'e' || «→c == »'i') sum++;`, `if (n == 1 || j) sum++;`},
	python: []string{`if s == "y" or «→s == »"Y": print(1)`, `s = s == "" or "none"`},
}

// terms flattens a run of one operator.
func terms(n *node, operator string) []*node {
	if !n.Is("binary") || !n.Does(operator) {
		return []*node{n}
	}
	return append(terms(n.Get("left"), operator), terms(n.Get("right"), operator)...)
}
