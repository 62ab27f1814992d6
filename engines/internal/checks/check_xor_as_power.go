package checks

import (
	"fmt"
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

// The operands are read as tokens, because ^ binds so loosely that 10^9+7 is 10^(9+7).
var xorAsPower = check{
	code: "xor-as-power",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("^") || left.Does("<<", ">>", "&") {
			return nil
		}
		at := p.TokenFrom(n.Operator().Start)
		base, exponent := p.Tokens[at-1], p.Tokens[at+1]
		power, err := strconv.Atoi(exponent.Text)
		if err != nil || power < 2 {
			return nil
		}
		inFormula := right.Does("+", "-") || left.Does("*")
		squares := exponent.Text == "2" && base.Kind == syntax.Name && inFormula
		if !squares && !oneOf(base.Text, "2", "10") {
			return nil
		}
		f := found(n, "'^' is exclusive or, and does not raise to a power.")
		switch {
		case p.traits.PowerOperator != "":
			return f.patch(replace(n.Operator(), p.traits.PowerOperator))
		case squares:
			return f.patch(between(base.Start, exponent.End, base.Text+" * "+base.Text))
		case base.Text == "2" && power < 31:
			return f.patch(between(base.Start, exponent.End, fmt.Sprintf("(1 << %d)", power)))
		case base.Text == "10" && power < 19:
			number := "1" + strings.Repeat("0", power)
			if power >= 10 {
				number += "L"
			}
			return f.patch(between(base.Start, exponent.End, number))
		}
		return nil
	},
	examples: Examples{
		Braces: []string{
			`n = «10^9→1000000000» + 7;`,
			`n = «i^2→i * i» + 1;`,
			`n = i ^ 2;`,
			`n = 0x2 ^ 8;`,
		},
		Python: []string{
			`n = 2«^→**»10`,
			`n = i ^ 1`,
			`n = i << 2 ^ 3`,
		},
	},
}
