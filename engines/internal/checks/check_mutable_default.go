package checks

import (
	"fmt"
	"strings"
)

// A dict that is changed is usually a cache, and is left alone.
var mutableDefault = check{
	code: "mutable-default",
	at:   []string{"default_parameter"},
	look: func(p *Pass, n *node) *Finding {
		name, value := n.Get("name"), n.Get("value")
		v := p.local(name)
		emptyList := value.Is("list") && value.Item(0) == nil
		if v == nil || !emptyList || len(v.writes) > 1 || strings.HasPrefix(name.Text(), "_") {
			return nil
		}
		appended := v.anyMention(func(m *node) bool { return m.Parent.Is("member") && m.Parent.Name() == "append" })
		returned := v.anyMention(func(m *node) bool { return m.Parent.Is("return") })
		if !appended || !returned {
			return nil
		}
		renewal := fmt.Sprintf("%s = [] if %[1]s is None else %[1]s", name.Text())
		return found(n, "This list is made once, so each call sees what earlier calls added.").
			patch(replace(value, "None"), p.insertBefore(firstStatement(v.scope), renewal)).
			titled("Make a new list in each call")
	},
	examples: Examples{
		Python: []string{
			"def add(v, seen=«[]→None»):\n    «→seen = [] if seen is None else seen\n    »" +
				"seen.append(v)\n    return seen\n§pass",
			"def total(items=[]):\n    return sum(items)\n§pass",
		},
	},
}
