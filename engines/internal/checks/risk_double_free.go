package checks

var doubleFree = check{
	code: "double-free",
	risk: true,
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		use := p.afterFree(n)
		again := use.Within("call")
		if !p.CallsLibrary(again, "free") || Argument(again, 0) != use {
			return nil
		}
		return found(again, "%s was already freed on line %d.", use, n.Line()+1).
			patch(p.insertAfter(n, use.Text()+" = NULL;")).titled("Set %s to NULL once it is freed", use)
	},
	examples: Examples{
		C: []string{
			`int *p = malloc(4); free(p);«→ p = NULL;» free(p);`,
			`int *p = malloc(4); if (n) free(p); else free(p);`,
		},
	},
}
