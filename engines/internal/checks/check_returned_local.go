package checks

var returnedLocal = check{
	code: "returned-local",
	at:   []string{"return"},
	look: func(p *Pass, n *node) *Finding {
		name := n.Item(0)
		if isAddress(name) {
			name = name.Item(0)
		} else if !p.IsArray(name) {
			return nil
		}
		v := p.local(name)
		if v == nil || !isPointer(p.ResultOf(v.scope)) {
			return nil
		}
		declaration := v.declared.Within("declaration")
		if declaration == nil || declaration.Has("storage_class_specifier") {
			return nil
		}
		f := found(n, "%s ceases to exist when '%s' returns, so its address is useless.", name, v.scope.Name())
		return f.patch(before(declaration, "static ")).titled("Make %s static, so that it outlives the call", name)
	},
	examples: Examples{
		C: []string{
			`char *word(void) { «→static »char w[9]; strcpy(w, "hi"); return w; } §`,
			`int *one(void) { «→static »int k = 1; return &k; } §`,
			`char *same(char w[]) { return w; } §`,
			`char *fresh(void) { char *w = malloc(9); return w; } §`,
		},
	},
}
