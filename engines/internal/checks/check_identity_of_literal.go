package checks

var identityOfLiteral = check{
	code: "identity-of-literal",
	at:   []string{"binary"},
	look: func(_ *Pass, n *node) *Finding {
		right := n.Get("right")
		if !n.Does("is", "is not") || !right.Is("list", "dictionary", "number", "string") {
			return nil
		}
		// Small numbers and empty or one-letter strings are shared, so 'is' happens to work on them.
		value, isInteger := integer(right)
		if isInteger && value <= 256 || right.Is("string") && len(right.Text()) <= 3 {
			return nil
		}
		operator := " == "
		if n.Does("is not") {
			operator = " != "
		}
		return found(n, "'is' asks whether these are the same object, and not whether they are equal.").
			patch(between(n.Items()[0].End, n.Items()[1].Start, operator))
	},
	examples: Examples{
		Python: []string{
			`if a «is→==» []: print(a)`,
			`if s «is not→!=» "yes": print(s)`,
			`if s is None: print(s)`,
		},
	},
}
