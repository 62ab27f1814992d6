package checks

var wrongArguments = check{
	code: "wrong-arguments",
	at:   []string{"call"},
	hint: "These are not the arguments that this function takes.",
	look: func(p *Pass, n *node) *Finding {
		if f := p.wrongSortOption(n); f != nil {
			return f
		}
		all := Arguments(n)
		positional := every(all, func(a *node) bool { return !a.Is("list_splat", "keyword_argument") })
		if p.TypeOf(Receiver(n)) != "list" || !positional {
			return nil
		}
		switch {
		case CallsMethod(n, "append") && len(all) > 1:
			return found(n, "'append' takes one item.").patch(wrap(n.Get("arguments"), "(", ")")...)
		case CallsMethod(n, "insert") && len(all) == 1:
			return found(n, "'insert' takes a position before the item.").
				patch(replace(n.Get("function").Get("name"), "append"))
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			"a.sort(«→key=»lambda v: -v)",
			"a = sorted(a, «reversed→reverse»=True)",
			"b = []\nb.append«→(»(n, i)«→)»",
			"b = []\nb.«insert→append»(n)",
			"a.insert(n)",
		},
	},
}

// wrongSortOption finds an option of sort or sorted that is misnamed, or is passed without its name.
func (p *Pass) wrongSortOption(call *node) *Finding {
	firstOption := 0
	if p.CallsLibrary(call, "sorted") {
		firstOption = 1
	} else if !CallsMethod(call, "sort") {
		return nil
	}
	for i, argument := range Arguments(call) {
		keyword := argument.Get("name")
		switch {
		case argument.Is("keyword_argument") && keyword.Text() == "reversed":
			return found(keyword, "The option of '%s' is called 'reverse'.", call.Name()).
				patch(replace(keyword, "reverse"))
		case argument.Is("lambda") && i == firstOption:
			return found(argument, "'%s' takes its function only by the name 'key'.", call.Name()).
				patch(before(argument, "key="))
		}
	}
	return nil
}
