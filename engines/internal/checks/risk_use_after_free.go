package checks

import "darn/analysis"

var useAfterFree = check{
	code: "use-after-free", risk: true, at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		use := s.afterFree(n)
		outer := use.Outer()
		if !outer.Is("index", "member", "argument_list") && (!outer.Is("unary") || !outer.Does("*")) || s.library(outer.Parent, "free") {
			return nil
		}
		f := found(outer, "%s was freed on line %d, so its memory may hold anything now.", use, n.Line()+1)
		end := n
		for next := n.Sibling(1); next != nil; next = next.Sibling(1) {
			if contains(next, use) {
				end = next
			}
		}
		if span := (analysis.Span{Start: n.End, End: end.End}); !end.Has(jumps...) && s.steady(use, span) {
			f.patch(s.remove(n), after(end, s.gap(end)+n.Text())).titled("Free it after its last use")
		}
		return f
	},
	c: []string{
		"int *p = calloc(1, 4);«\nfree(p);→»\nn = *p;«→\nfree(p);»",
		"int *p = malloc(4); free(p); p = calloc(1, 4); n = *p;",
		"int *p = calloc(1, 4); if (n) { free(p); return 1; } n = *p;",
	},
}
