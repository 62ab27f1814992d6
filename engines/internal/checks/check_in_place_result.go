package checks

import "strings"

var inPlaceMethods = []string{"append", "extend", "insert", "sort", "reverse", "remove"}

var inPlaceResult = check{
	code: "in-place-result",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		list, outer := Receiver(n), n.Outer()
		if !p.isBuiltinList(list) || !CallsMethod(n, inPlaceMethods...) || p.hasText("def "+n.Name()+"(") {
			return nil
		}
		operand := outer.Is("return", "argument_list", "index", "binary") && !outer.Does(logical...)
		if !operand && assignedTo(n) == nil && !isLoopedOver(n) {
			return nil
		}
		f := found(n, "'%s' changes the list itself and gives None.", n.Name())
		switch {
		case assignedTo(n).Same(list):
			return f.patch(between(outer.Start, n.Start, ""))
		case n.Name() == "sort":
			options := []string{list.Text()}
			for _, option := range Arguments(n) {
				options = append(options, option.Text())
			}
			return f.patch(replace(n, "sorted("+strings.Join(options, ", ")+")"))
		case n.Name() == "reverse":
			return f.patch(between(list.End, n.End, "[::-1]"))
		case outer.Is("return"):
			return f.patch(replace(outer, n.Text()+p.separator(outer)+"return "+list.Text())).
				titled("Return %s after changing it", list)
		case n.Name() == "append" && assignedTo(n) != nil:
			return f.patch(between(list.End, n.End, " + ["+Argument(n, 0).Text()+"]"))
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			`«a = →»a.append(n)`,
			`return «a.sort(reverse=True)→sorted(a, reverse=True)»`,
			`b = a«.reverse()→[::-1]»`,
			`a.sort()`,
			"import numpy\n§return numpy.sort(a)",
		},
	},
}

// isBuiltinList reports whether an object's methods can be taken for a list's. Other classes have methods of
// the same names that do return something.
func (p *Pass) isBuiltinList(object *node) bool {
	if kind := p.TypeOf(object); kind != "" {
		return kind == "list"
	}
	v := p.variables[object]
	if v == nil || object.Text() == "self" {
		return false
	}
	imported := v.declared.Parent.Is("dotted_name", "aliased_import")
	return !imported && !p.hasText("import ")
}
