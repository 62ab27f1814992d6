package checks

import (
	"cmp"
	"slices"

	"darn/analysis"
)

var scanfAddress = check{
	code: "scanf-address", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		f, _ := s.formatOf(n)
		var first *node
		var edits []analysis.Edit
		for _, c := range f.conversions {
			if f.reads && c.argument.Is("name", "index", "member") && slices.Contains(numeric, s.typeOf(c.argument)) {
				first, edits = cmp.Or(first, c.argument), append(edits, before(c.argument, "&"))
			}
		}
		if first == nil {
			return nil
		}
		return found(n, "'%s' needs the address of %s to store a value in it.", n.Name(), first).patch(edits...)
	},
	c: []string{`scanf("%d %d", «→&»n, «→&»a[i]);`, `int *p = &n; scanf("%d %d", p, a + i);`},
}
