package checks

// In C a comparison binds tighter than &, and in Python looser, so each has its own trap.
var bitwiseCondition = check{
	code: "bitwise-condition", at: []string{"binary", "chain"},
	look: func(s *scene, n *node) *Finding {
		if middle := n.Item(1); n.Is("chain") && len(n.Items()) == 3 && n.Items()[1].Does("&", "|") && middle.Get("left").Is("number", "string") {
			word := map[string]string{"&": " and ", "|": " or "}[middle.Operator().Kind]
			return found(n, "%s is worked out before either comparison.", middle).patch(between(middle.Items()[0].End, middle.Items()[1].Start, word))
		}
		if !s.c() || !n.Does("&") || !n.Items()[1].Does("==", "!=") || !literal(n.Get("right").Get("left")) || n.Get("left").Does(comparisons...) {
			return nil
		}
		if n.Get("right").Text() != "1==1" && n.Get("right").Text() != "1 == 1" { // which happens to work
			return found(n, "%s is worked out before the '&'.", n.Get("right")).patch(before(n, "("), after(n.Get("right").Items()[0], ")"))
		}
		return nil
	},
	c:      []string{`if («→(»n & 1«→)» == 0) sum++;`, `if (n > 0 & i == 0) sum++;`},
	python: []string{`if n == 1« & → and »i == 2: print(n)`, `if n & 1 == 0: print(n)`, `if 0 < n & 3 < 2: print(n)`},
}
