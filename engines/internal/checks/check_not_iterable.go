package checks

var notIterable = check{
	code: "not-iterable",
	at:   []string{"each", "for_in_clause", "call"},
	look: func(p *Pass, n *node) *Finding {
		if over := n.Get("right"); p.TypeOf(over) == "int" {
			return found(over, "%s is a number, and a loop needs a range or a sequence.", over).
				patch(wrap(over, "range(", ")")...)
		}
		if !p.CallsLibrary(n, "range") {
			return nil
		}
		for _, bound := range Arguments(n) {
			if oneOf(p.TypeOf(bound), "list", "tuple") || p.indexedInLoop(bound, n.Parent) {
				return found(n, "'range' needs a number, and %s is a sequence.", bound).
					patch(wrap(bound, "len(", ")")...)
			}
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			`for i in «len(a)→range(len(a))»: print(i)`,
			`for i in range(«a→len(a)»): print(a[i])`,
			`for i in range(n): print(a[i])`,
		},
	},
}

// indexedInLoop reports whether a loop indexes a variable and never sets it. That shows it to be a sequence,
// even if it is a parameter.
func (p *Pass) indexedInLoop(name, loop *node) bool {
	if !name.Is("name") || !loop.Is("each") {
		return false
	}
	use := loop.Get("body").Find(func(n *node) bool { return n.Is("index") && n.Get("object").Same(name) })
	return use != nil && p.unchanged(name, loop.Span)
}
