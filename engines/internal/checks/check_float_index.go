package checks

import "cmp"

var floatIndex = check{
	code: "float-index",
	at:   []string{"index", "slice", "call"},
	look: func(p *Pass, n *node) *Finding {
		var indexes []*node
		switch kind := p.TypeOf(n.Get("object")); {
		case p.CallsLibrary(n, "range"):
			indexes = Arguments(n)
		case n.Is("slice"):
			indexes = n.Items()
		case n.Is("index") && (oneOf(kind, "list", "str", "tuple") || p.indexedByLength(n)):
			indexes = []*node{n.Get("index")}
		}
		for _, index := range indexes {
			value := cmp.Or(p.onlyValue(index), index.Inner())
			if value.Is("binary") && value.Does("/") {
				return found(value, "'/' always gives a float, and line %d needs a whole number.", n.Line()+1).
					patch(replace(value.Operator(), "//"))
			}
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			`print(a[len(a) «/→//» 2])`,
			"half = n «/→//» 2\nfor i in range(half): print(i)",
			`print(a[int(n / 2)])`,
			"seen = {}\nseen[n / 2] = 1",
		},
	},
}

// indexedByLength reports whether a subscript's index comes from the length of what it indexes. That is then
// a sequence, and no dictionary.
func (p *Pass) indexedByLength(subscript *node) bool {
	sequence, index := subscript.Get("object"), subscript.Get("index")
	value := cmp.Or(p.onlyValue(index), index)
	return value.Find(func(n *node) bool { return p.measured(n).Same(sequence) }) != nil
}
