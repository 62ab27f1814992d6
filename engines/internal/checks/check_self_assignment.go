package checks

var selfAssignment = check{
	code: "self-assignment", at: []string{"assign"},
	look: func(s *scene, n *node) *Finding {
		left, right := sides(n)
		function := n.Within("function")
		switch {
		case !n.Does("="):
		case right.Is("update") && left.Same(right.Item(0)) && right.Operator().Start > right.Start:
			return found(n, "This stores the old value of %s back into it, which undoes the step.", left).patch(replace(n, right.Text()))
		case left.Is("name") && left.Same(right) && s.java():
			return found(n, "This assigns %s to itself, and leaves the field of that name unset.", left).patch(before(n, "this."))
		case left.Is("name") && left.Same(right) && function.Name() == "__init__":
			return found(n, "This assigns %s to itself, and stores nothing in the object.", left).patch(before(n, function.Get("parameters").Item(0).Text()+"."))
		}
		return nil
	},
	braces: []string{`«i = i++→i++»;`, `j = i++;`},
	java:   []string{`int size; Example(int size) { «→this.»size = size; } §`},
	python: []string{"class Box:\n    def __init__(self, size):\n        «→self.»size = size\n§pass", "class Box:\n    n = n\n§pass"},
}
