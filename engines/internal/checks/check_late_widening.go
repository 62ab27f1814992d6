package checks

import "math"

// Most products of ints that are stored in a long are small. A cast round the product shows that this one is not.
var lateWidening = check{
	code: "late-widening", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		a, _ := integer(left)
		b, _ := integer(right)
		if s.typeOf(left) != "int" || s.typeOf(right) != "int" {
			return nil
		}
		cast := n.Does("*") && n.Outer().Is("cast") && s.typeOf(n.Outer()) == "long"
		overflows := n.Does("*") && float64(a)*float64(b) > math.MaxInt32 || n.Does("<<") && a > 0 && b >= 32
		if !cast && !overflows {
			return nil
		}
		return found(n, "%s is worked out as an int, and can overflow before it becomes a long.", n).patch(before(n, "(long) "))
	},
	java: []string{`long area = (long) («→(long) »n * j);`, `long big = «→(long) »1 << 40;`, `long area = (long) n * j;`},
}
