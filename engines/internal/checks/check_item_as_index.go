package checks

// A list of positions may be indexed by its own items, as a permutation is, but then it is seldom read this plainly.
var itemAsIndex = check{
	code: "item-as-index", at: []string{"index", "call"},
	look: func(s *scene, n *node) *Finding {
		if list, item := receiver(n), argument(n, 0); method(n, "pop") && s.library(item, "max", "min") && len(arguments(item)) == 1 && argument(item, 0).Same(list) {
			return found(n, "'pop' takes a position, and %s is an item.", item).
				patch(replace(item, list.Text()+".index("+item.Text()+")"))
		}
		list, item := s.subscript(n)
		v := s.local(item)
		if v == nil || len(v.writes) != 1 {
			return nil
		}
		loop := v.declared.Parent
		if !loop.Is("each") || !loop.Holds(n) || !loop.Get("right").Same(list) || !s.isList(list) {
			return nil
		}
		return found(n, "%s is already an item of %s, and not a position in it.", item, list).
			patch(wrap(loop.Get("right"), "range(len(", "))")...).patch(replace(n, item.Text()))
	},
	python: []string{
		"b = [5, 7]\nfor v in «b→range(len(b))»: print(b[v])",
		"for v in «a→range(len(a))»: print(a[v], a[1:])",
		"n = a.pop(«max(a)→a.index(max(a))»)",
		"for key in a: print(a[key])",
	},
}

// isList reports whether a variable is a sequence, by its value or by its use. A dictionary is indexed by its own items.
func (s *scene) isList(n *node) bool {
	if kind := s.typeOf(n); kind != "" || s.variables[n] == nil {
		return kind == "list" || kind == "tuple" || kind == "str"
	}
	for _, m := range s.variables[n].mentions {
		call := m.Within("call")
		if m.Field == "object" && m.Parent.Get("index").Is("slice") || method(call, "append", "sort", "index", "count") && receiver(call) == m {
			return true
		}
	}
	return false
}
