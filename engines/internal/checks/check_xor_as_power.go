package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
)

// A statement's powers are mended together, so that one patch puts a formula right.
var xorAsPower = check{
	code: "xor-as-power",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		if !n.Does("^") {
			return nil
		}
		var first *node
		var edits []analysis.Edit
		for other := range cmp.Or(n.Within("statement", "declaration", "return", "block"), n).All("binary") {
			edit, ok := p.asPower(other)
			overlaps := func(e analysis.Edit) bool { return e.Touches(edit.Span) }
			inSameBlock := other.Within("block") == n.Within("block")
			if ok && inSameBlock && !slices.ContainsFunc(edits, overlaps) {
				first = cmp.Or(first, other)
				edits = append(edits, edit)
			}
		}
		if first != n {
			return nil
		}
		return found(n, "'^' is exclusive or, and does not raise to a power.").patch(edits...)
	},
	examples: Examples{
		Braces: []string{
			`n = «10^9→1000000000» + 7;`,
			`n = «i^2→i * i» + 1;`,
			`n = 3 * («i ^ 2→i * i»);`,
			`n = «i^2→i * i» + «a[j]^2→a[j] * a[j]»;`,
			`n = sum / «(i + 1)^3→((i + 1) * (i + 1) * (i + 1))»;`,
			`n = i ^ 2; j = n >> 1;`,
			`i = i ^ 2;`,
			`n = 0x2 ^ 8;`,
		},
		Python: []string{
			`n = 2«^→**»10`,
			`n = i ^ 1`,
			`n = i << 2 ^ 3`,
		},
	},
}

// asPower rewrites a ^ that is meant as a power. Its operands are the nearest ones, because ^ binds so loosely that
// 10^9+7 is 10^(9+7).
func (p *Pass) asPower(n *node) (edit analysis.Edit, ok bool) {
	left, right := sides(n)
	if !n.Does("^") || left.Does("<<", ">>", "&") {
		return edit, false
	}
	base := n.Children[0]
	for base.Is("binary") {
		base = base.Children[1]
	}
	exponent := p.Tokens[p.TokenFrom(n.Operator().End)]
	power, err := strconv.Atoi(exponent.Text)
	if err != nil || power < 2 {
		return edit, false
	}
	inFormula := right.Does("+", "-") || left.Does("*")
	flipsBit := p.worksOnBits() || assignedTo(n).Same(base)
	multiplies := !isLiteral(base) && isPure(base) && (power == 2 && inFormula || power <= 3 && !flipsBit)
	var text string
	switch {
	case !multiplies && !oneOf(base.Text(), "2", "10"):
	case p.traits.PowerOperator != "":
		return replace(n.Operator(), p.traits.PowerOperator), true
	case multiplies:
		text = base.Text() + strings.Repeat(" * "+base.Text(), power-1)
		if base.Parent.Does("/", "%") {
			text = "(" + text + ")"
		}
	case base.Text() == "2" && power < 31:
		text = fmt.Sprintf("(1 << %d)", power)
	case base.Text() == "10" && power < 10:
		text = "1" + strings.Repeat("0", power)
	case base.Text() == "10" && power < 19:
		text = "1" + strings.Repeat("0", power) + "L"
	}
	return between(base.Start, exponent.End, text), text != ""
}

// worksOnBits reports whether anything but a ^ shows that the program's author thinks in bits.
func (p *Pass) worksOnBits() bool {
	isBitwise := func(n *node) bool {
		return n.Is("binary", "assign") && n.Does("&", "|", "<<", ">>", "&=", "|=", "^=", "<<=", ">>=") || n.Does("~")
	}
	text := strings.ToLower(p.Text)
	return p.root.Find(isBitwise) != nil || strings.Contains(text, "xor") || strings.Contains(text, "0x")
}
