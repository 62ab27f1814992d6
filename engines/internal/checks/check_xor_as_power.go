package checks

import (
	"fmt"
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

// The operands are read as tokens, because ^ binds so loosely that 10^9+7 is 10^(9+7).
var xorAsPower = check{
	code: "xor-as-power", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		if !n.Does("^") || n.Get("left").Does("<<", ">>", "&") {
			return nil
		}
		at := s.TokenFrom(n.Operator().Start)
		base, exponent := s.Tokens[at-1], s.Tokens[at+1]
		power, err := strconv.Atoi(exponent.Text)
		squares := exponent.Text == "2" && base.Kind == syntax.Name && (n.Get("right").Does("+", "-") || n.Get("left").Does("*"))
		if err != nil || power < 2 || base.Text != "10" && base.Text != "2" && !squares {
			return nil
		}
		f := found(n, "'^' is exclusive or, and does not raise to a power.")
		switch {
		case s.python():
			return f.patch(replace(n.Operator(), "**"))
		case squares:
			return f.patch(between(base.Start, exponent.End, base.Text+" * "+base.Text))
		case base.Text == "2" && power < 31:
			return f.patch(between(base.Start, exponent.End, fmt.Sprintf("(1 << %d)", power)))
		case base.Text == "10" && power < 19:
			return f.patch(between(base.Start, exponent.End, "1"+strings.Repeat("0", power)+strings.Repeat("L", power/10)))
		}
		return nil
	},
	braces: []string{`n = «10^9→1000000000» + 7;`, `n = «i^2→i * i» + 1;`, `n = i ^ 2;`, `n = 0x2 ^ 8;`},
	python: []string{`n = 2«^→**»10`, `n = i ^ 1`, `n = i << 2 ^ 3`},
}
