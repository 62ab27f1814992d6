package checks

import (
	"slices"
	"strings"
)

// C is left out: there the same warning is mostly raised by programs that work.
var missingReturn = check{
	code: "missing-return", at: []string{"function"},
	look: func(s *scene, n *node) *Finding {
		end := last(n.Get("body"))
		if n.Has("return", "yield", "throw") || n.Parent.Is("decorated_definition") || strings.HasPrefix(n.Name(), "__") || end == nil {
			return nil
		}
		result, _ := assignment(end)
		if s.local(result) != nil && !strings.HasPrefix(result.Text(), "_") && pure(end.Item(0).Get("left")) && n.Within("class") == nil && valueUsed(s, n) {
			return found(end, "%s is worked out last and never returned, so '%s' gives None.", result, n.Name()).
				patch(after(end, s.gap(end)+"return "+result.Text())).titled("Return %s", result)
		}
		for _, statement := range statements(n.Get("body")) {
			built, start := assignment(statement)
			v := s.local(built)
			if v != nil && len(v.mentions) > 1 && v.mentions[0] == built && (literal(start) || start.Is("list", "tuple")) &&
				!slices.ContainsFunc(v.mentions[1:], func(m *node) bool { return !grows(m) }) && n.Within("class") == nil && valueUsed(s, n) {
				return found(end, "%s is built up and never returned, so '%s' gives None.", built, n.Name()).
					patch(after(end, s.newline(statement)+"return "+built.Text())).titled("Return %s", built)
			}
		}
		if v := s.variables[n.Get("name")]; v != nil && s.library(end.Item(0), "print") && len(arguments(end.Item(0))) == 1 &&
			slices.ContainsFunc(v.mentions, func(m *node) bool {
				return m.Field == "function" && m.Parent.Outer().Is("binary") && !m.Parent.Outer().Does(logical...)
			}) {
			return found(end, "'%s' prints its result, and its caller, which computes with it, gets None.", n.Name()).
				patch(replace(end, "return "+argument(end.Item(0), 0).Text()))
		}
		return nil
	},
	python: []string{
		"def area(r):\n    result = r * r«→\n    return result»\n§print(area(2))",
		"def area(r):\n    «print(r * r)→return r * r»\n§print(area(2) + 1)",
		"def doubled(b):\n    out = []\n    for v in b:\n        out.append(2 * v)«→\n    return out»\n§print(doubled(a))",
		"def show(r):\n    print(r)\n§show(2)",
		"def reset():\n    global total\n    total = 0\n§pass",
	},
}
