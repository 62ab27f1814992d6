package checks

import (
	"slices"

	"darn/analysis"
)

var wrongBrackets = check{
	code: "wrong-brackets", at: []string{"index", "call"},
	look: func(s *scene, n *node) *Finding {
		head := n.Items()[0]
		swap := func(opening, closing string) []analysis.Edit {
			at := s.Tokens[s.TokenFrom(head.End)]
			return []analysis.Edit{between(at.Start, at.End, opening), between(n.End-1, n.End, closing)}
		}
		builtin := head.Is("name") && s.variables[head] == nil && slices.Contains([]string{"len", "range", "print", "sorted", "sum", "min", "max"}, head.Text())
		if n.Is("index") && !n.Get("index").Is("slice") && (builtin || head.Is("member") && slices.Contains([]string{"append", "extend", "remove", "pop"}, head.Name())) {
			return found(n, "%s is called with round brackets.", head).patch(swap("(", ")")...)
		}
		if kind := s.typeOf(head); n.Is("call") && len(arguments(n)) == 1 && (kind == "list" || kind == "tuple" || kind == "dict") && !slices.Contains(builtins, head.Text()) {
			return found(n, "%s is a %s, which is indexed with square brackets.", head, kind).patch(swap("[", "]")...)
		}
		return nil
	},
	python: []string{`a.append«[n]→(n)»`, "b = [1, 2]\nprint(b«(0)→[0]»)", `b: list[int] = []`, `print(s.items[0])`},
}
