package checks

var hiddenField = check{
	code: "hidden-field", at: []string{"declaration"},
	look: func(s *scene, n *node) *Finding {
		name, value := assignment(n)
		v, function := s.local(name), n.Within("function")
		if v == nil || value == nil || len(v.mentions) > 1 || function.Get("type") != nil {
			return nil
		}
		for field := range function.Parent.All("field_declaration") {
			if field.Parent == function.Parent && field.Name() == name.Text() {
				return found(n, "This declares a new %s, and leaves the field of that name unset.", name).patch(between(n.Start, name.Start, "this."))
			}
		}
		return nil
	},
	java: []string{`int size; Example(int k) { «int →this.»size = k; } §`, `int size; Example(int k) { int size = k + 1; this.size = size; } §`},
}
