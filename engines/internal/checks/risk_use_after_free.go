package checks

import "darn/analysis"

var useAfterFree = check{
	code: "use-after-free",
	risk: true,
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		use := p.afterFree(n)
		outer := use.Outer()
		followed := outer.Is("index", "member", "argument_list") || isDereference(outer)
		if !followed || p.CallsLibrary(outer.Parent, "free") {
			return nil
		}
		freed, title := "freed", "Free it after its last use"
		if n.Item(0).Is("delete_expression") {
			freed, title = "deleted", "Delete it after its last use"
		}
		f := found(outer, "%s was %s on line %d, so its memory may hold anything now.", use, freed, n.Line()+1)
		lastUse := n
		for next := n.Sibling(1); next != nil; next = next.Sibling(1) {
			if contains(next, use) {
				lastUse = next
			}
		}
		if lastUse.Has(jumps...) || !p.unchanged(use, analysis.Span{Start: n.End, End: lastUse.End}) {
			return f
		}
		return f.patch(p.remove(n), p.insertAfter(lastUse, n.Text())).titled("%s", title)
	},
	examples: Examples{
		C: []string{
			"int *p = (int *) calloc(1, 4);«\nfree(p);→»\nn = *p;«→\nfree(p);»",
			"int *p = (int *) malloc(4); free(p); p = (int *) calloc(1, 4); n = *p;",
			"int *p = (int *) calloc(1, 4); if (n) { free(p); return 1; } n = *p;",
		},
		Cpp: []string{"int *p = new int(1);«\ndelete p;→»\nn = *p;«→\ndelete p;»"},
	},
}
