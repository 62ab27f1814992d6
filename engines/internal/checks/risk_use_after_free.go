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
		f := found(outer, "%s was freed on line %d, so its memory may hold anything now.", use, n.Line()+1)
		lastUse := n
		for next := n.Sibling(1); next != nil; next = next.Sibling(1) {
			if contains(next, use) {
				lastUse = next
			}
		}
		if lastUse.Has(jumps...) || !p.unchanged(use, analysis.Span{Start: n.End, End: lastUse.End}) {
			return f
		}
		return f.patch(p.remove(n), p.insertAfter(lastUse, n.Text())).titled("Free it after its last use")
	},
	examples: Examples{
		C: []string{
			"int *p = calloc(1, 4);«\nfree(p);→»\nn = *p;«→\nfree(p);»",
			"int *p = malloc(4); free(p); p = calloc(1, 4); n = *p;",
			"int *p = calloc(1, 4); if (n) { free(p); return 1; } n = *p;",
		},
	},
}
