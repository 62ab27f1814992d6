package checks

// A while loop often assigns on purpose, and so does a condition in doubled parentheses or one that keeps a
// call's result.
var assignmentInCondition = check{
	code: "assignment-in-condition",
	at:   []string{"assign"},
	hint: "This condition gives a variable a new value, and compares nothing.",
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("=") || !isCondition(n) {
			return nil
		}
		constant := isLiteral(right) || right.Is("true", "false")
		wholeCondition := n.Field == "condition" || n.Parent.Field == "condition" && n.Outer().Is("if")
		plainCopy := wholeCondition && isPure(right) && !isPointer(p.TypeOf(left))
		if !constant && !plainCopy {
			return nil
		}
		return found(n, "This condition gives %s a new value, where '==' would compare it.", left).
			patch(replace(n.Operator(), "=="))
	},
	examples: Examples{
		C: []string{
			`if (n «=→==» 0) puts("none");`,
			`if (a[i] «=→==» a[j]) sum++;`,
			`if ((n «=→==» 1) && j) sum++;`,
			`if ((n = getchar())) sum++;`,
			`char *p = s; while (*p++ = s[i++]) sum++;`,
			`while ((n = getchar()) != EOF) sum++;`,
		},
		Java: []string{
			`if (ok «=→==» true) sum++;`,
			`if ((n = j) > 0) sum++;`,
		},
	},
}
