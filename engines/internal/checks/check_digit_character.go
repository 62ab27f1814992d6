package checks

import "slices"

// An int may hold a character, so the variable must be one that is read as a number.
var digitCharacter = check{
	code: "digit-character", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		code, _ := integer(right)
		if !n.Does(comparisons...) || !right.Is("char") || code < '0' || code > '9' || s.variables[left] == nil {
			return nil
		}
		number := fractional(s.typeOf(left)) || s.typeOf(left) == "int" && slices.ContainsFunc(s.variables[left].writes, func(write *node) bool {
			f, _ := s.formatOf(write.Within("call"))
			return valueOf(write).Name() == "nextInt" || slices.ContainsFunc(f.conversions, func(c conversion) bool { return c.verb == 'd' && c.argument.Holds(write) })
		})
		if !number {
			return nil
		}
		return found(n, "%s is a number, and the character %s stands for %d.", left, right.Text(), code).patch(replace(right, string(rune(code))))
	},
	c:    []string{`scanf("%d", &n); if (n == «'0'→0») sum++;`, `n = getchar(); if (n == '0') sum++;`},
	java: []string{`n = in.nextInt(); if (n == «'1'→1») sum++;`, `if (c == '1') sum++;`},
}
