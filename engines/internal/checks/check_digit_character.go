package checks

import "slices"

// An int may hold a character, so the variable must be one that is read as a number.
var digitCharacter = check{
	code: "digit-character",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		v := p.variables[left]
		if !n.Does(comparisons...) || !right.Is("char") || v == nil {
			return nil
		}
		code, _ := integer(right)
		if code < '0' || code > '9' {
			return nil
		}
		kind := p.TypeOf(left)
		number := isFractional(kind) || kind == "int" && slices.ContainsFunc(v.writes, p.readsNumber)
		if !number {
			return nil
		}
		return found(n, "%s is a number, and the character %s stands for %d.", left, right.Text(), code).
			patch(replace(right, string(rune(code))))
	},
	examples: Examples{
		C: []string{
			`scanf("%d", &n); if (n == «'0'→0») sum++;`,
			`n = getchar(); if (n == '0') sum++;`,
		},
		Cpp: []string{`cin >> n; if (n == «'1'→1») sum++;`},
		Java: []string{
			`n = in.nextInt(); if (n == «'1'→1») sum++;`,
			`if (c == '1') sum++;`,
		},
	},
}

// readsNumber reports whether a write stores a whole number that the user typed.
func (p *Pass) readsNumber(write *node) bool {
	if valueOf(write).Name() == "nextInt" || p.isTyped(write) {
		return true
	}
	f, _ := p.formatOf(write.Within("call"))
	return slices.ContainsFunc(f.conversions, func(c conversion) bool {
		return c.verb == 'd' && c.argument.Holds(write)
	})
}
