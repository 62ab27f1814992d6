package checks

import "strings"

var returnedLocal = check{
	code: "returned-local",
	at:   []string{"return"},
	look: func(p *Pass, n *node) *Finding {
		name := n.Item(0)
		if declarator := n.Within("function", "lambda").Get("declarator"); declarator.Is("reference_declarator") {
			return p.returnedReference(n, declarator.Parent)
		}
		if isAddress(name) {
			name = name.Item(0)
		} else if !p.IsArray(name) {
			return nil
		}
		v := p.local(name)
		if v == nil || n.Within("lambda") != nil || !isPointer(p.ResultOf(v.scope)) {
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
			`char *fresh(void) { char *w = (char *) malloc(9); return w; } §`,
		},
		Cpp: []string{
			`string «&→»greeting() { string t = "hi"; return t; } §`,
			`const int«&→» larger(int p, int q); const int«&→» larger(int p, int q) { if (p > q) return p; return q; } §`,
			`int &first(vector<int> &w) { int &k = w[0]; return k; } §`,
			`int &count() { static int k; return k; } §`,
		},
	},
}

// returnedReference finds the first return of a function's own variable, where the function gives a reference.
func (p *Pass) returnedReference(n, function *node) *Finding {
	isOwn := func(statement *node) bool {
		owner := p.ownerOf(statement.Item(0))
		if !statement.Is("return") || statement.Within("lambda") != nil || p.variables[owner] == nil {
			return false
		}
		v := p.variables[owner]
		holder := v.declared.Within("declaration", "parameter_declaration")
		return v.scope == function && holder != nil && !holder.Has("storage_class_specifier") &&
			!v.declared.Parent.Is("reference_declarator", "structured_binding_declarator") &&
			!holder.Get("type").Is("decltype") && (owner == statement.Item(0) || p.isContainer(p.TypeOf(owner)))
	}
	if function.Find(isOwn) != n || p.isOverloaded(function.Name()) {
		return nil
	}
	name := p.ownerOf(n.Item(0))
	f := found(n, "%s ceases to exist when '%s' returns, so a reference to it is useless.", name, function.Name()).patch()
	for _, signature := range p.signaturesOf(function.Name()) {
		if reference := signature.Parent; reference.Is("reference_declarator") {
			gap := ""
			if reference.Start+1 == signature.Start && !strings.HasSuffix(p.Text[:reference.Start], " ") {
				gap = " "
			}
			f.Patches[0].Edits = append(f.Patches[0].Edits, between(reference.Start, reference.Start+1, gap))
		}
	}
	return f.titled("Return a copy, with no '&'")
}
