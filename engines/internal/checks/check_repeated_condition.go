package checks

import "strings"

var repeatedCondition = check{
	code: "repeated-condition",
	at:   []string{"if"},
	look: func(_ *Pass, n *node) *Finding {
		next := elseOf(n)
		test, again := n.Get("condition").Inner(), next.Get("condition").Inner()
		if !next.Is("if") || !isPure(test) || !test.Same(again) || !again.Does(comparisons...) {
			return nil
		}
		opposite := strings.NewReplacer("==", "!=", "!=", "==", "<", ">", ">", "<").Replace(again.Operator().Kind)
		return found(again, "The branch before has the same test, so this one never runs.").
			patch(replace(again.Operator(), opposite))
	},
	examples: Examples{
		Braces: []string{
			"if (n < i) sum++; else if (n «<→>» i) sum--;",
			"if (n < i) n++; if (n < i) n++;",
		},
		Python: []string{
			"if n < i: return 1\nelif n «<→>» i: return 2",
		},
	},
}
