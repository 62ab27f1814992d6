package checks

import (
	"fmt"
	"slices"
)

// In Java two variables may be compared for identity on purpose, so one side must be a literal or fresh text.
var stringComparison = check{
	code: "string-comparison", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		if !n.Does("==", "!=") {
			return nil
		}
		left, right := sides(n)
		f := found(n, "'%s' compares where two strings are stored, and not their text.", n.Operator().Kind)
		if s.c() && s.typeOf(left) == "char*" && (right.Is("string") || s.capacity(left) != nil && s.capacity(right) != nil) {
			return f.patch(s.including("string.h", replace(n, fmt.Sprintf("strcmp(%s, %s) %s 0", left.Text(), right.Text(), n.Operator().Kind)))...)
		}
		fresh := func(side *node) bool { return side.Is("call") || s.onlyValue(side).Is("call") }
		constants := func(side *node) bool {
			v := s.variables[side]
			return v != nil && !slices.ContainsFunc(v.writes, func(w *node) bool { return !valueOf(w).Is("string") })
		}
		if !s.java() || s.typeOf(left) != "String" || s.typeOf(right) != "String" || left.Is("binary") ||
			!fresh(left) && (!right.Is("string") || constants(left) || left.Is("index")) {
			return nil
		}
		return f.patch(replace(n, map[string]string{"!=": "!"}[n.Operator().Kind]+left.Text()+".equals("+right.Text()+")"))
	},
	c:    []string{`if («s == "yes"→strcmp(s, "yes") == 0») sum++;`, `char *p = s; if (p == s) sum++;`},
	java: []string{`if («s != "yes"→!s.equals("yes")») sum++;`, `if (s == null) sum++;`, `String t = "a"; § if (t == "a") sum++;`},
}
