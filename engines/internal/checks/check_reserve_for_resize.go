package checks

import "slices"

// Only a container that starts empty, and that nothing adds to, counts.
var reserveForResize = check{
	code: "reserve-for-resize",
	at:   []string{"call"},
	hint: "This makes room and adds no items, so there are none to index.",
	look: func(p *Pass, n *node) *Finding {
		sequence := Receiver(n)
		v := p.local(sequence)
		if !CallsMethod(n, "reserve") || v == nil || !v.declared.Parent.Is("declaration") {
			return nil
		}
		mayAdd := func(write *node) bool { return write != v.declared && write != sequence }
		if p.itemType(p.TypeOf(sequence)) == "" || slices.ContainsFunc(v.writes, mayAdd) {
			return nil
		}
		for _, mention := range v.mentions {
			use := mention.Parent
			if receives(mention, "at") {
				use = use.Parent
			}
			if indexed, _ := p.subscript(use); indexed == mention && mention.Start > n.End {
				return found(n, "'reserve' makes room and adds no items, so %s on line %d does not exist.", use, use.Line()+1).
					patch(replace(n.Get("function").Get("name"), "resize"))
			}
		}
		return nil
	},
	examples: Examples{
		Cpp: []string{
			`vector<int> w; w.«reserve→resize»(n); for (i = 0; i < n; i++) cin >> w[i];`,
			`vector<int> w; w.«reserve→resize»(3); w.at(2) = 1;`,
			`vector<int> w; w.reserve(n); w.push_back(1); sum = w[0];`,
			`vector<int> w(2); w.reserve(n); sum = w[0];`,
		},
	},
}
