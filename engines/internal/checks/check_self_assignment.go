package checks

var selfAssignment = check{
	code: "self-assignment",
	at:   []string{"assign"},
	look: func(p *Pass, n *node) *Finding {
		if !n.Does("=") {
			return nil
		}
		left, right := sides(n)
		postfix := right.Is("update") && right.Operator().Start > right.Start
		toItself := left.Is("name") && left.Same(right)
		function := n.Within("function")
		switch {
		case postfix && left.Same(right.Item(0)):
			return found(n, "This stores the old value of %s back into it, which undoes the step.", left).
				patch(replace(n, right.Text()))
		case toItself && p.traits.Overloads && (p.variables[left] == nil || !n.Parent.Is("statement")):
			return nil // a template may only be showing that its type can be assigned
		case toItself && p.traits.FieldPrefix != "":
			return found(n, "This assigns %s to itself, and leaves the field of that name unset.", left).
				patch(before(n, p.traits.FieldPrefix))
		case toItself && function.Name() == "__init__":
			self := function.Get("parameters").Item(0)
			return found(n, "This assigns %s to itself, and stores nothing in the object.", left).
				patch(before(n, self.Text()+"."))
		}
		return nil
	},
	examples: Examples{
		Braces: []string{
			`«i = i++→i++»;`,
			`j = i++;`,
		},
		Cpp: []string{`struct Box { int size; Box(int size) { «→this->»size = size; } }; §`},
		Java: []string{
			`int size; Example(int size) { «→this.»size = size; } §`,
		},
		Python: []string{
			"class Box:\n    def __init__(self, size):\n        «→self.»size = size\n§pass",
			"class Box:\n    n = n\n§pass",
		},
	},
}
