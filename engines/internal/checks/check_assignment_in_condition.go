package checks

import "strings"

// A while loop often assigns on purpose, and so does a condition in doubled parentheses or one that keeps a call's result.
var assignmentInCondition = check{
	code: "assignment-in-condition", at: []string{"assign"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("=") || !tested(n) {
			return nil
		}
		bare := n.Parent.Field == "condition" && n.Outer().Is("if") || n.Field == "condition"
		if !literal(right) && !right.Is("true", "false") && (!bare || !pure(right) || strings.HasSuffix(s.typeOf(left), "*")) {
			return nil
		}
		return found(n, "This condition gives %s a new value, where '==' would compare it.", left).patch(replace(n.Operator(), "=="))
	},
	c: []string{
		`if (n «=→==» 0) puts("none");`,
		`if (a[i] «=→==» a[j]) sum++;`,
		`if ((n «=→==» 1) && j) sum++;`,
		`if ((n = getchar())) sum++;`,
		`char *p = s; while (*p++ = s[i++]) sum++;`,
		`while ((n = getchar()) != EOF) sum++;`,
	},
	java: []string{`if (ok «=→==» true) sum++;`, `if ((n = j) > 0) sum++;`},
}
