package checks

import (
	"fmt"
	"slices"
	"strings"
)

// A dict that is changed is usually a cache, and is left alone.
var mutableDefault = check{
	code: "mutable-default", at: []string{"default_parameter"},
	look: func(s *scene, n *node) *Finding {
		name, value := n.Get("name"), n.Get("value")
		v := s.local(name)
		if v == nil || !value.Is("list") || value.Item(0) != nil || len(v.writes) > 1 || strings.HasPrefix(name.Text(), "_") {
			return nil
		}
		grows := slices.ContainsFunc(v.mentions, func(m *node) bool { return m.Parent.Is("member") && m.Parent.Name() == "append" })
		if !grows || !slices.ContainsFunc(v.mentions, func(m *node) bool { return m.Parent.Is("return") }) {
			return nil
		}
		first := statements(v.scope.Get("body"))[0]
		if first.Item(0).Is("string") {
			first = first.Sibling(1)
		}
		return found(n, "This list is made once, so each call sees what earlier calls added.").
			patch(replace(value, "None"), before(first, fmt.Sprintf("%s = [] if %[1]s is None else %[1]s%s", name.Text(), s.gap(first)))).titled("Make a new list in each call")
	},
	python: []string{
		"def add(v, seen=«[]→None»):\n    «→seen = [] if seen is None else seen\n    »seen.append(v)\n    return seen\n§pass",
		"def total(items=[]):\n    return sum(items)\n§pass",
	},
}
