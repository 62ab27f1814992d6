package checks

// In C a comparison binds tighter than &, and in Python looser, so each has its own trap.
var bitwiseCondition = check{
	code: "bitwise-condition",
	at:   []string{"binary", "chain"},
	look: func(p *Pass, n *node) *Finding {
		switch {
		case n.Is("chain"):
			return bitwiseInChain(n)
		case p.traits.ComparesBeforeBitwise:
			return comparisonInMask(n)
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`if («→(»n & 1«→)» == 0) sum++;`,
			`if (n > 0 & i == 0) sum++;`,
		},
		Python: []string{
			`if n == 1« & → and »i == 2: print(n)`,
			`if n & 1 == 0: print(n)`,
			`if 0 < n & 3 < 2: print(n)`,
		},
	},
}

// bitwiseInChain finds a == 1 & b == 2, where it is read as a == (1 & b) == 2.
func bitwiseInChain(chain *node) *Finding {
	if len(chain.Items()) != 3 {
		return nil
	}
	middle := chain.Items()[1]
	if !middle.Does("&", "|") || !middle.Get("left").Is("number", "string") {
		return nil
	}
	word := " and "
	if middle.Does("|") {
		word = " or "
	}
	return found(chain, "%s is worked out before either comparison.", middle).
		patch(between(middle.Items()[0].End, middle.Items()[1].Start, word))
}

// comparisonInMask finds n & 1 == 0, where it is read as n & (1 == 0).
func comparisonInMask(n *node) *Finding {
	if !n.Does("&") || n.Get("left").Does(comparisons...) {
		return nil
	}
	comparison := n.Items()[1]
	if !comparison.Does("==", "!=") || !isLiteral(comparison.Get("left")) {
		return nil
	}
	if oneOf(comparison.Text(), "1==1", "1 == 1") {
		return nil // it happens to work
	}
	return found(n, "%s is worked out before the '&'.", comparison).
		patch(before(n, "("), after(comparison.Items()[0], ")"))
}
