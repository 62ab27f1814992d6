package checks

var voidConstructor = check{
	code: "void-constructor",
	at:   []string{"function"},
	hint: "This is an ordinary method and not a constructor, so it never runs.",
	look: func(p *Pass, n *node) *Finding {
		kind, name := n.Get("type"), n.Get("name")
		if kind.Text() != "void" || name.Text() != n.Parent.Parent.Name() || takesCommandLine(n) || p.isCalled(n) {
			return nil
		}
		return found(name, "With 'void' before it, %s is an ordinary method and not a constructor, so it never runs.",
			name).
			patch(between(kind.Start, name.Start, "")).titled("Remove 'void'")
	},
	examples: Examples{
		Java: []string{
			`int size; public «void →»Example() { size = 1; } §`,
			`void Example() {} § Example();`,
		},
	},
}

// isCalled reports whether the file has a call with a method's name.
func (p *Pass) isCalled(method *node) bool {
	return p.root.Find(func(n *node) bool { return n.Is("call") && n.Name() == method.Name() }) != nil
}
