package checks

import "darn/analysis"

var wrongBrackets = check{
	code: "wrong-brackets",
	at:   []string{"index", "call"},
	look: func(p *Pass, n *node) *Finding {
		head := n.Items()[0]
		rebracket := func(opening, closing string) []analysis.Edit {
			at := p.Tokens[p.TokenFrom(head.End)]
			return []analysis.Edit{between(at.Start, at.End, opening), between(n.End-1, n.End, closing)}
		}
		if n.Is("index") && !n.Get("index").Is("slice") && p.isCommonFunction(head) {
			return found(n, "%s is called with round brackets.", head).patch(rebracket("(", ")")...)
		}
		kind := p.TypeOf(head)
		collection := oneOf(kind, "list", "tuple", "dict") && !oneOf(head.Text(), builtins...)
		if n.Is("call") && len(Arguments(n)) == 1 && collection {
			return found(n, "%s is a %s, which is indexed with square brackets.", head, kind).
				patch(rebracket("[", "]")...)
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			`a.append«[n]→(n)»`,
			"b = [1, 2]\nprint(b«(0)→[0]»)",
			`b: list[int] = []`,
			`print(s.items[0])`,
		},
	},
}

// isCommonFunction reports whether an expression names one of the commonest built-in functions or methods.
func (p *Pass) isCommonFunction(n *node) bool {
	if n.Is("member") {
		return oneOf(n.Name(), "append", "extend", "remove", "pop")
	}
	builtin := n.Is("name") && p.variables[n] == nil
	return builtin && oneOf(n.Text(), "len", "range", "print", "sorted", "sum", "min", "max")
}
