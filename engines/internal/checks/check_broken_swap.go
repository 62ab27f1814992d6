package checks

import "fmt"

var brokenSwap = check{
	code: "broken-swap",
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		// The statement is b = a, and the one before it is a = b.
		b, a := assignment(n)
		first := n.Sibling(-1)
		if !first.Is("statement") || !n.Parent.Is("block", "module") {
			return nil
		}
		target, value := assignment(first)
		mirrored := target.Same(a) && value.Same(b)
		if !mirrored || a.Same(b) || !isPure(a) || !isPure(b) || contains(b, a) {
			return nil
		}
		f := found(n.Item(0), "%s has just been overwritten with %s, so this does not swap them.", a, b)
		spare, saved := assignment(first.Sibling(-1))
		if saved.Same(a) {
			return f.patch(replace(a, spare.Text()))
		}
		if p.traits.MultipleAssignment {
			return f.patch(between(first.Start, n.End, fmt.Sprintf("%s, %s = %[2]s, %[1]s", a.Text(), b.Text())))
		}
		kind := p.TypeOf(a)
		if kind == "" || p.hasText("swapped") {
			return nil
		}
		return f.patch(p.insertBefore(first, kind+" swapped = "+a.Text()+";"), replace(a, "swapped")).
			titled("Swap them through a third variable")
	},
	examples: Examples{
		Braces: []string{
			`sum = a[i]; a[i] = a[j]; a[j] = «a[i]→sum»;`,
			"«→int swapped = i;\n»i = j;\nj = «i→swapped»;",
			`i = j; j = n;`,
		},
		Python: []string{
			"«i = n\nn = i→i, n = n, i»",
			"i = a[i]\na[i] = i",
		},
	},
}
