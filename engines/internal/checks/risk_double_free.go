package checks

var doubleFree = check{
	code: "double-free", risk: true, at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		use := s.afterFree(n)
		again := use.Within("call")
		if !s.library(again, "free") || argument(again, 0) != use {
			return nil
		}
		return found(again, "%s was already freed on line %d.", use, n.Line()+1).
			patch(after(n, s.gap(n)+use.Text()+" = NULL;")).titled("Set %s to NULL once it is freed", use)
	},
	c: []string{`int *p = malloc(4); free(p);«→ p = NULL;» free(p);`, `int *p = malloc(4); if (n) free(p); else free(p);`},
}
