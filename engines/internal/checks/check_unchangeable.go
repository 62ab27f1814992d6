package checks

var unchangeable = check{
	code:    "unchangeable",
	at:      []string{"assign"},
	certain: true,
	look: func(p *Pass, n *node) *Finding {
		item := n.Get("left")
		sequence, index := item.Get("object"), item.Get("index")
		kind := p.TypeOf(sequence)
		if !item.Is("index") || !oneOf(kind, "str", "tuple") || n.Within("try", "with_statement") != nil {
			return nil
		}
		if kind == "str" {
			f := found(item, "%s is a string, whose characters cannot be changed one by one.", sequence)
			if !n.Does("=") || !sequence.Is("name") || !index.Is("name", "number") {
				return f
			}
			s, i := sequence.Text(), index.Text()
			rebuilt := s + "[:" + i + "] + " + n.Get("right").Text() + " + " + s + "[" + i + " + 1:]"
			return f.patch(between(sequence.End, n.End, " = "+rebuilt))
		}
		f := found(item, "%s is a tuple, whose items cannot be changed.", sequence)
		if value := p.onlyValue(sequence); value.Is("tuple") {
			return f.patch(between(value.Start, value.Start+1, "["), between(value.End-1, value.End, "]")).
				titled("Make it a list")
		}
		return f
	},
	examples: Examples{
		Python: []string{
			"t = input()\nt«[i] = 'x'→ = t[:i] + 'x' + t[i + 1:]»",
			"t = «(1, 2)→[1, 2]»\nt[0] = n",
			"t = list(input())\nt[0] = 'x'",
		},
	},
}
