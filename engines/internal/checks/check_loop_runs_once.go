package checks

import "darn/analysis"

// A search that gives up in its else has looked at the first item only.
var loopRunsOnce = check{
	code: "loop-runs-once",
	at:   []string{"for", "each", "while"},
	look: func(p *Pass, n *node) *Finding {
		body := n.Get("body")
		if body.Has("continue", "goto_statement", "try", "yield") || n.Get("alternative") != nil {
			return nil
		}
		endless := n.Is("while") && oneOf(n.Get("condition").Text(), "1", "true", "True")
		if endless || !n.Parent.Is("block") || !p.opensLine(n) {
			return nil
		}
		exit, finalElse := lastResort(body)
		if !exit.Is("return") || exit.Item(0) == nil {
			return nil
		}
		if finalElse == nil && (len(statements(body)) == 1 || p.takesFirst(n, exit)) {
			return nil // it is meant to take the first item
		}
		removal := p.remove(exit)
		if finalElse != nil {
			removal = p.removeElse(finalElse)
		}
		f := found(exit, "Every path through the loop's body returns or breaks, so the loop never goes round again.")
		if n.Sibling(1).Is("return") {
			return f.patch(removal).titled("Remove this return, and let the loop go on")
		}
		return f.patch(removal, after(n, p.newline(n)+exit.Text())).titled("Return after the loop")
	},
	examples: Examples{
		C: []string{
			"for (i = 0; i < n; i++) { if (a[i] == j) return 1;« else return 0; }→ }\nreturn 0;»\nsum++;",
			"for (i = 0; i < n; i++) { if (a[i]) continue; return 1; }",
		},
		Java: []string{
			"int find(int[] b) {\nfor (int v : b) { if (v > 0) return 1;« else return 0;→» }\nreturn 0; } §",
		},
		Python: []string{
			"for v in a:\n    if v == n:\n        return True\n«    else:\n        return False→return False»",
			"for v in a:\n    i += v\n«    return i→return i»",
			"for v in a:\n    return v",
			"for v in a:\n    for w in a:\n        return False\n    return True\nreturn True",
			"for v in a:\n    for w in a:\n        raise ValueError(w)\n    return v",
			"for v in a:\n    print(v)\n    return v\nraise ValueError()",
		},
	},
}

// takesFirst reports whether a for-each loop is only meant to get at its first item.
func (p *Pass) takesFirst(loop, exit *node) bool {
	item := loop.Get("left")
	if !loop.Is("each") || item == nil {
		return false
	}
	earlierExit := loop.Get("body").Find(func(n *node) bool { return n.Is("return", "break") && n != exit })
	returnsItem := exit.Item(0).Same(item) && earlierExit == nil
	inner := loop.Get("body").Item(0)
	takesSecond := inner.Is("each") && inner.Get("right").Same(loop.Get("right")) && endsLoop(inner.Get("body"))
	return returnsItem || takesSecond || loop.Sibling(1).Is("throw")
}

// lastResort returns the statement with which a loop's body ends when no earlier branch has left the loop.
// If that is the one statement of a final else, it returns the else's body too.
func lastResort(body *node) (statement, finalElse *node) {
	statement = lastStatement(body)
	for branch := statement; branch.Is("if"); branch = finalElse {
		finalElse = elseOf(branch)
		if !endsLoop(branch.Get("consequence")) || len(statements(finalElse)) != 1 {
			return nil, nil
		}
		statement = lastStatement(finalElse)
	}
	return statement, finalElse
}

// removeElse deletes the body of an else, with its keyword.
func (p *Pass) removeElse(body *node) analysis.Edit {
	keyword := p.TokenFrom(body.Start) - 1
	for p.Tokens[keyword].Text != "else" {
		keyword--
	}
	return between(p.Tokens[keyword-1].End, body.End, "")
}
