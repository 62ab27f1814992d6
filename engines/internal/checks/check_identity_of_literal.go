package checks

var identityOfLiteral = check{
	code: "identity-of-literal", at: []string{"binary"},
	look: func(_ *scene, n *node) *Finding {
		right := n.Get("right")
		// Small numbers and empty or one-letter strings are shared, so 'is' happens to work on them.
		small, isInteger := integer(right)
		if !n.Does("is", "is not") || !right.Is("list", "dictionary", "number", "string") || isInteger && small <= 256 || right.Is("string") && len(right.Text()) <= 3 {
			return nil
		}
		return found(n, "'is' asks whether these are the same object, and not whether they are equal.").
			patch(between(n.Items()[0].End, n.Items()[1].Start, map[string]string{"is": " == ", "is not": " != "}[n.Operator().Kind]))
	},
	python: []string{`if a «is→==» []: print(a)`, `if s «is not→!=» "yes": print(s)`, `if s is None: print(s)`},
}
