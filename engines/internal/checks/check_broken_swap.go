package checks

import (
	"fmt"
	"strings"
)

var brokenSwap = check{
	code: "broken-swap", at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		b, a := assignment(n)
		first := n.Sibling(-1)
		if target, value := assignment(first); !first.Is("statement") || !n.Parent.Is("block", "module") ||
			!target.Same(a) || !value.Same(b) || a.Same(b) || !pure(a) || !pure(b) || contains(b, a) {
			return nil
		}
		f := found(n.Item(0), "%s has just been overwritten with %s, so this does not swap them.", a, b)
		if kept, value := assignment(first.Sibling(-1)); value.Same(a) {
			return f.patch(replace(a, kept.Text()))
		}
		if s.python() {
			return f.patch(between(first.Start, n.End, fmt.Sprintf("%s, %s = %[2]s, %[1]s", a.Text(), b.Text())))
		}
		if kind := s.typeOf(a); kind != "" && !strings.Contains(s.Text, "swapped") {
			return f.patch(before(first, kind+" swapped = "+a.Text()+";"+s.gap(first)), replace(a, "swapped")).titled("Swap them through a third variable")
		}
		return nil
	},
	braces: []string{
		`sum = a[i]; a[i] = a[j]; a[j] = «a[i]→sum»;`,
		"«→int swapped = i;\n»i = j;\nj = «i→swapped»;",
		`i = j; j = n;`,
	},
	python: []string{"«i = n\nn = i→i, n = n, i»", "i = a[i]\na[i] = i"},
}
