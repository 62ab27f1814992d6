package checks

var mixedSequences = check{
	code: "mixed-sequences", at: []string{"binary", "assign"},
	look: func(s *scene, n *node) *Finding {
		if !n.Does("+", "+=") {
			return nil
		}
		left, right := sides(n)
		kind, added, written := s.typeOf(left), s.typeOf(right), n.Items()[len(n.Items())-1]
		switch {
		case kind == "tuple" && written.Is("parentheses") && added != "tuple" && right.Is("name", "index", "number") && !right.Get("index").Is("slice"):
			return found(n, "Without a comma, %s is not a tuple.", written).patch(after(right, ","))
		case kind == "tuple" && added == "list", kind == "list" && added == "tuple" && n.Does("+"):
			return found(n, "A %s cannot be added to a %s.", added, kind).patch(wrap(written, kind+"(", ")")...)
		case kind == "list" && (added == "int" || added == "float"):
			return found(n, "Only a list can be added to a list, and %s is a number.", right).patch(wrap(written, "[", "]")...)
		}
		return nil
	},
	python: []string{
		"t = ()\nt += (n«→,»)", "t = ()\nt = t + «[n]→tuple([n])»", "b = []\nb += «len(a)→[len(a)]»",
		"b = []\nb += (1, 2)",
	},
}
