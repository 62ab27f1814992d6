package checks

var doubleFree = check{
	code: "double-free",
	risk: true,
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		use := p.afterFree(n)
		again := use.Within("call", "delete_expression")
		if use == nil || p.freedBy(again) != use {
			return nil
		}
		if again.Is("delete_expression") {
			return found(again, "%s was already deleted on line %d.", use, n.Line()+1).
				patch(p.insertAfter(n, use.Text()+" = nullptr;")).titled("Set %s to nullptr once it is deleted", use)
		}
		return found(again, "%s was already freed on line %d.", use, n.Line()+1).
			patch(p.insertAfter(n, use.Text()+" = NULL;")).titled("Set %s to NULL once it is freed", use)
	},
	examples: Examples{
		C: []string{
			`int *p = (int *) malloc(4); free(p);«→ p = NULL;» free(p);`,
			`int *p = (int *) malloc(4); if (n) free(p); else free(p);`,
		},
		Cpp: []string{`int *p = new int; delete p;«→ p = nullptr;» delete p;`},
	},
}
