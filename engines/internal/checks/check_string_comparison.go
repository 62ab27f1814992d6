package checks

import "fmt"

// In Java two variables may be compared for identity on purpose, so one side must be a literal or fresh text.
var stringComparison = check{
	code: "string-comparison",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("==", "!=") || p.TypeOf(left) != p.traits.StringType {
			return nil
		}
		f := found(n, "'%s' compares where two strings are stored, and not their text.", n.Operator().Kind)
		switch p.traits.StringsCompare {
		case ByStrcmp:
			bothArrays := p.capacity(left) != nil && p.capacity(right) != nil
			if right.Is("string") || bothArrays {
				comparison := fmt.Sprintf("strcmp(%s, %s) %s 0", left.Text(), right.Text(), n.Operator().Kind)
				return f.patch(p.including("string.h", replace(n, comparison))...)
			}
		case ByEqualsMethod:
			if p.TypeOf(right) == p.traits.StringType && p.comparesText(left, right) {
				return f.patch(compareByEquals(n))
			}
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`if («s == "yes"→strcmp(s, "yes") == 0») sum++;`,
			`char *p = s; if (p == s) sum++;`,
		},
		Java: []string{
			`if («s != "yes"→!s.equals("yes")») sum++;`,
			`if (s == null) sum++;`,
			`String t = "a"; § if (t == "a") sum++;`,
		},
	},
}

// comparesText reports whether a comparison of two string objects must be meant to be of their texts.
func (p *Pass) comparesText(left, right *node) bool {
	if left.Is("call") || p.onlyValue(left).Is("call") {
		return true
	}
	// Equal literals are one object, so a variable that only ever holds literals compares as it should.
	v := p.variables[left]
	onlyLiterals := v != nil && every(v.writes, func(write *node) bool { return valueOf(write).Is("string") })
	return right.Is("string") && !onlyLiterals && !left.Is("binary", "index")
}
