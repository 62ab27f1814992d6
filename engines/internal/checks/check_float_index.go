package checks

import "cmp"

var floatIndex = check{
	code: "float-index", at: []string{"index", "slice", "call"},
	look: func(s *scene, n *node) *Finding {
		var indexes []*node
		switch kind := s.typeOf(n.Get("object")); {
		case s.library(n, "range"):
			indexes = arguments(n)
		case n.Is("slice"):
			indexes = n.Items()
		case n.Is("index") && (kind == "list" || kind == "str" || kind == "tuple" || s.measuredSomewhere(n)):
			indexes = []*node{n.Get("index")}
		}
		for _, index := range indexes {
			if division := cmp.Or(s.onlyValue(index), index.Inner()); division.Is("binary") && division.Does("/") {
				return found(division, "'/' always gives a float, and line %d needs a whole number.", n.Line()+1).patch(replace(division.Operator(), "//"))
			}
		}
		return nil
	},
	python: []string{
		`print(a[len(a) «/→//» 2])`, "half = n «/→//» 2\nfor i in range(half): print(i)",
		`print(a[int(n / 2)])`, "seen = {}\nseen[n / 2] = 1",
	},
}

// measuredSomewhere reports whether a subscript's index comes from the length of what it indexes, which is then no dict.
func (s *scene) measuredSomewhere(n *node) bool {
	return cmp.Or(s.onlyValue(n.Get("index")), n.Get("index")).Find(func(m *node) bool { return s.measured(m).Same(n.Get("object")) }) != nil
}
