package checks

import "darn/analysis"

var builtins = []string{
	"list", "tuple", "dict", "set", "str", "int", "len", "sum", "min", "max", "sorted", "range", "input",
}

// Using such a name is harmless until the built-in is wanted too.
var shadowedBuiltin = check{
	code: "shadowed-builtin",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		name := n.Get("function")
		v := p.variables[name]
		if v == nil || len(v.writes) == 0 || !oneOf(name.Text(), builtins...) || p.hasText(name.Text()+"_") {
			return nil
		}
		value := valueOf(v.writes[0])
		if p.TypeOf(value) == "" && !value.Holds(n) {
			return nil // the value may be a function
		}
		if v.scope == nil && n.Start < value.End {
			return nil // at the top level, the built-in is not hidden until the assignment has run
		}
		var edits []analysis.Edit
		for _, m := range v.mentions {
			if m.Field != "function" {
				edits = append(edits, after(m, "_"))
			}
		}
		return found(v.declared, "This variable hides the function %s, which line %d calls.", name, n.Line()+1).
			patch(edits...).titled("Rename it to '%s_'", name.Text())
	},
	examples: Examples{
		Python: []string{
			"max«→_» = 0\nfor v in a: max«→_» = max(max«→_», v)",
			"sum = 0\nfor v in a: sum += v",
			"input = s.readline\nprint(input())",
		},
	},
}
