package checks

import (
	"cmp"

	"darn/analysis"
)

var scanfAddress = check{
	code: "scanf-address",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		f, _ := p.formatOf(n)
		var first *node
		var edits []analysis.Edit
		for _, c := range f.conversions {
			if f.reads && c.argument.Is("name", "index", "member") && isNumeric(p.TypeOf(c.argument)) {
				first = cmp.Or(first, c.argument)
				edits = append(edits, before(c.argument, "&"))
			}
		}
		if first == nil {
			return nil
		}
		return found(n, "'%s' needs the address of %s to store a value in it.", n.Name(), first).patch(edits...)
	},
	examples: Examples{
		C: []string{
			`scanf("%d %d", «→&»n, «→&»a[i]);`,
			`int *p = &n; scanf("%d %d", p, a + i);`,
		},
	},
}
