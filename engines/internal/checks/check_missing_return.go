package checks

import (
	"cmp"
	"strings"
)

// C is left out: there the same warning is mostly raised by programs that work.
var missingReturn = check{
	code: "missing-return",
	at:   []string{"function"},
	look: func(p *Pass, n *node) *Finding {
		end := lastStatement(n.Get("body"))
		special := n.Parent.Is("decorated_definition") || strings.HasPrefix(n.Name(), "__")
		if end == nil || special || n.Has("return", "yield", "throw") {
			return nil
		}
		return cmp.Or(p.unreturnedLastValue(n, end), p.unreturnedTotal(n, end), p.printedResult(n, end))
	},
	examples: Examples{
		Python: []string{
			"def area(r):\n    result = r * r«→\n    return result»\n§print(area(2))",
			"def area(r):\n    «print(r * r)→return r * r»\n§print(area(2) + 1)",
			"def doubled(b):\n    out = []\n    for v in b:\n        out.append(2 * v)«→\n    return out»\n" +
				"§print(doubled(a))",
			"def show(r):\n    print(r)\n§show(2)",
			"def reset():\n    global total\n    total = 0\n§pass",
		},
	},
}

// unreturnedLastValue finds a function that ends by setting a local variable.
func (p *Pass) unreturnedLastValue(function, end *node) *Finding {
	result, _ := assignment(end)
	if p.local(result) == nil || strings.HasPrefix(result.Text(), "_") || !isPure(end.Item(0).Get("left")) {
		return nil
	}
	if function.Within("class") != nil || !p.resultWanted(function) {
		return nil
	}
	return found(end, "%s is worked out last and never returned, so '%s' gives None.", result, function.Name()).
		patch(p.insertAfter(end, "return "+result.Text())).titled("Return %s", result)
}

// unreturnedTotal finds a function that starts a local variable, and then only adds to it.
func (p *Pass) unreturnedTotal(function, end *node) *Finding {
	if function.Within("class") != nil {
		return nil
	}
	for _, statement := range statements(function.Get("body")) {
		total, start := assignment(statement)
		v := p.local(total)
		if v == nil || len(v.mentions) < 2 || v.mentions[0] != total {
			continue
		}
		startsPlainly := isLiteral(start) || start.Is("list", "tuple")
		if startsPlainly && every(v.mentions[1:], grows) && p.resultWanted(function) {
			return found(end, "%s is built up and never returned, so '%s' gives None.", total, function.Name()).
				patch(after(end, p.newline(statement)+"return "+total.Text())).titled("Return %s", total)
		}
	}
	return nil
}

// printedResult finds a function that ends by printing a value, though a caller computes with its result.
func (p *Pass) printedResult(function, end *node) *Finding {
	call := end.Item(0)
	if !p.CallsLibrary(call, "print") || len(Arguments(call)) != 1 {
		return nil
	}
	calledAsOperand := func(m *node) bool {
		outer := m.Parent.Outer()
		return m.Field == "function" && outer.Is("binary") && !outer.Does(logical...)
	}
	if !p.variables[function.Get("name")].anyMention(calledAsOperand) {
		return nil
	}
	return found(end, "'%s' prints its result, and its caller, which computes with it, gets None.", function.Name()).
		patch(replace(end, "return "+Argument(call, 0).Text()))
}
