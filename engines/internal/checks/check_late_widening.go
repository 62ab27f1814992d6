package checks

import "math"

// Most products of ints that are stored in a long are small. A cast round the product shows that this one is not.
var lateWidening = check{
	code: "late-widening",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if p.TypeOf(left) != "int" || p.TypeOf(right) != "int" {
			return nil
		}
		a, _ := integer(left)
		b, _ := integer(right)
		castAfterwards := n.Does("*") && n.Outer().Is("cast") && p.TypeOf(n.Outer()) == "long"
		productOverflows := n.Does("*") && float64(a)*float64(b) > math.MaxInt32
		shiftOverflows := n.Does("<<") && a > 0 && b >= 32
		if !castAfterwards && !productOverflows && !shiftOverflows {
			return nil
		}
		return found(n, "%s is worked out as an int, and can overflow before it becomes a long.", n).
			patch(before(n, "(long) "))
	},
	examples: Examples{
		Java: []string{
			`long area = (long) («→(long) »n * j);`,
			`long big = «→(long) »1 << 40;`,
			`long area = (long) n * j;`,
		},
	},
}
