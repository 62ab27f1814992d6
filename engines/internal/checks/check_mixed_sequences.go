package checks

var mixedSequences = check{
	code: "mixed-sequences",
	at:   []string{"binary", "assign"},
	look: func(p *Pass, n *node) *Finding {
		if !n.Does("+", "+=") {
			return nil
		}
		left, right := sides(n)
		kind, added := p.TypeOf(left), p.TypeOf(right)
		written := n.Items()[len(n.Items())-1] // the right side with its parentheses
		oneItem := added != "tuple" && right.Is("name", "index", "number") && !right.Get("index").Is("slice")
		switch {
		case kind == "tuple" && written.Is("parentheses") && oneItem:
			return found(n, "Without a comma, %s is not a tuple.", written).patch(after(right, ","))
		case kind == "tuple" && added == "list", kind == "list" && added == "tuple" && n.Does("+"):
			return found(n, "A %s cannot be added to a %s.", added, kind).patch(wrap(written, kind+"(", ")")...)
		case kind == "list" && oneOf(added, "int", "float"):
			return found(n, "Only a list can be added to a list, and %s is a number.", right).
				patch(wrap(written, "[", "]")...)
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			"t = ()\nt += (n«→,»)",
			"t = ()\nt = t + «[n]→tuple([n])»",
			"b = []\nb += «len(a)→[len(a)]»",
			"b = []\nb += (1, 2)",
		},
	},
}
