package checks

var notIterable = check{
	code: "not-iterable", at: []string{"each", "for_in_clause", "call"},
	look: func(s *scene, n *node) *Finding {
		if over := n.Get("right"); s.typeOf(over) == "int" {
			return found(over, "%s is a number, and a loop needs a range or a sequence.", over).patch(wrap(over, "range(", ")")...)
		}
		if !s.library(n, "range") {
			return nil
		}
		for _, bound := range arguments(n) {
			// A parameter that is indexed in the loop is a sequence too.
			indexed := bound.Is("name") && n.Parent.Is("each") && n.Parent.Get("body").Find(func(m *node) bool { return m.Is("index") && m.Get("object").Same(bound) }) != nil &&
				s.steady(bound, n.Parent.Span)
			if kind := s.typeOf(bound); kind == "list" || kind == "tuple" || indexed {
				return found(n, "'range' needs a number, and %s is a sequence.", bound).patch(wrap(bound, "len(", ")")...)
			}
		}
		return nil
	},
	python: []string{`for i in «len(a)→range(len(a))»: print(i)`, `for i in range(«a→len(a)»): print(a[i])`, `for i in range(n): print(a[i])`},
}
