package checks

import (
	"slices"
	"strings"

	"darn/analysis"
)

var builtins = []string{"list", "tuple", "dict", "set", "str", "int", "len", "sum", "min", "max", "sorted", "range", "input"}

// Using such a name is harmless until the built-in is wanted too.
var shadowedBuiltin = check{
	code: "shadowed-builtin", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		name := n.Get("function")
		v := s.variables[name]
		if v == nil || !slices.Contains(builtins, name.Text()) || len(v.writes) == 0 || strings.Contains(s.Text, name.Text()+"_") {
			return nil
		}
		first := valueOf(v.writes[0])
		if s.typeOf(first) == "" && !first.Holds(n) || v.scope == nil && n.Start < first.End {
			return nil
		}
		var edits []analysis.Edit
		for _, m := range v.mentions {
			if m.Field != "function" {
				edits = append(edits, after(m, "_"))
			}
		}
		return found(v.declared, "This variable hides the function %s, which line %d calls.", name, n.Line()+1).patch(edits...).titled("Rename it to '%s_'", name.Text())
	},
	python: []string{"max«→_» = 0\nfor v in a: max«→_» = max(max«→_», v)", "sum = 0\nfor v in a: sum += v", "input = s.readline\nprint(input())"},
}
