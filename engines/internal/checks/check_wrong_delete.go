package checks

// Every "new" that the pointer is given must agree, and there must be one.
var wrongDelete = check{
	code: "wrong-delete",
	at:   []string{"delete_expression"},
	hint: "This does not give the memory back in the way that it was got.",
	look: func(p *Pass, n *node) *Finding {
		pointer := n.Item(-1)
		var made []*node
		for _, value := range p.allocations() {
			target := assignedTo(value)
			if initialiser := value.Outer().Parent; initialiser.Is("field_initializer") {
				target = initialiser.Item(0)
			}
			if p.isSamePlace(target, pointer) {
				made = append(made, value)
			}
		}
		if len(made) == 0 {
			return nil
		}
		keyword := n.Tokens()[0]
		hasBrackets := n.Tokens()[1].Text == "["
		isArray := func(value *node) bool { return value.Has("new_declarator") }
		isSingle := func(value *node) bool { return !isArray(value) }
		switch line := made[0].Line() + 1; {
		case !hasBrackets && every(made, isArray):
			return found(n, "%s is an array from 'new[]' on line %d, so it needs 'delete[]'.", pointer, line).
				patch(between(keyword.End, keyword.End, "[]"))
		case hasBrackets && every(made, isSingle):
			return found(n, "%s is one object from 'new' on line %d, so it needs 'delete' with no '[]'.", pointer, line).
				patch(between(keyword.End, n.Children[len(n.Children)-1].Start, " "))
		}
		return nil
	},
	examples: Examples{
		Cpp: []string{
			`int *p = new int[n]; delete«→[]» p;`,
			`int *p = new int(n); delete«[]→» p;`,
			`class Row { int *cells; public: Row(int k) : cells(new int[k]) {} ~Row() { delete«→[]» cells; } }; §`,
			`int **rows = new int *[2]; for (i = 0; i < 2; i++) rows[i] = new int[3]; for (j = 0; j < 2; j++) delete«→[]» rows[j];`,
			`int *p = new int[n]; delete[] p; p = new int; delete p;`,
		},
	},
}

// allocations returns every "new" in the program.
func (p *Pass) allocations() []*node {
	if p.made == nil {
		p.made = []*node{}
		for n := range p.root.All("new_expression") {
			p.made = append(p.made, n)
		}
	}
	return p.made
}

// isSamePlace reports whether two expressions or declarators name one variable or field, or items of it.
func (p *Pass) isSamePlace(a, b *node) bool {
	for a.Is("pointer_declarator") {
		a = a.Get("declarator")
	}
	for a.Is("index") && b.Is("index") {
		a, b = a.Get("object"), b.Get("object")
	}
	declared := func(n *node) *node {
		if n.Is("field_identifier") && len(p.members[n.Text()]) == 1 {
			return p.members[n.Text()][0]
		}
		return p.declaration(n)
	}
	return declared(a) != nil && declared(a) == declared(b)
}
