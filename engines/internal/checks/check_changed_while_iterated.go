package checks

import "strings"

// A list that only grows is the usual queue of a search, and a loop that stops at once comes to no harm.
var changedWhileIterated = check{
	code: "changed-while-iterated", at: []string{"each"},
	look: func(s *scene, n *node) *Finding {
		list := n.Get("right")
		change := n.Get("body").Find(func(call *node) bool {
			statement := call.Within("statement")
			stops := statement != nil && (last(statement.Parent).Is("break", "return") || last(n.Get("body")).Is("break", "return"))
			return method(call, "remove", "pop") && receiver(call).Same(list) && !stops
		})
		if change == nil || !list.Is("name") || s.java() && !strings.Contains(s.typeOf(list), "List") {
			return nil
		}
		f := found(list, "Line %d removes from %s while this loop goes through it, which %s.", change.Line()+1, list, s.word("skips items", "is not allowed"))
		return f.patch(wrap(list, s.word("list(", "new "+s.qualified("ArrayList")+"<>("), ")")...)
	},
	java: []string{
		`for (Integer v : «list→new ArrayList<>(list)») { if (v < 0) list.remove(v); }`,
		`for (Integer v : list) { if (v < 0) { list.remove(v); break; } }`,
	},
	python: []string{"for v in «a→list(a)»:\n    if v < 0:\n        a.remove(v)", "for v in a:\n    if v < 0:\n        a.remove(v)\n        break"},
}
