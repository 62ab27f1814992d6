package checks

var hiddenField = check{
	code: "hidden-field",
	at:   []string{"declaration"},
	look: func(p *Pass, n *node) *Finding {
		name, value := assignment(n)
		v := p.local(name)
		function := n.Within("function")
		inConstructor := function.Get("type") == nil
		if v == nil || value == nil || len(v.mentions) > 1 || !inConstructor {
			return nil
		}
		for field := range function.Parent.All("field_declaration") {
			if field.Parent == function.Parent && field.Name() == name.Text() {
				return found(n, "This declares a new %s, and leaves the field of that name unset.", name).
					patch(between(n.Start, name.Start, p.traits.FieldPrefix))
			}
		}
		return nil
	},
	examples: Examples{
		Java: []string{
			`int size; Example(int k) { «int →this.»size = k; } §`,
			`int size; Example(int k) { int size = k + 1; this.size = size; } §`,
		},
	},
}
