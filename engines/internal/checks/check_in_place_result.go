package checks

import "strings"

var inPlaceMethods = []string{"append", "extend", "insert", "sort", "reverse", "remove"}

var inPlaceResult = check{
	code: "in-place-result", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		list, outer := receiver(n), n.Outer()
		used := outer.Is("return", "argument_list", "index", "binary") && !outer.Does(logical...) || stored(n) != nil || outer.Is("each") && n.Field == "right"
		// Other classes have methods of these names that do return something.
		known := s.typeOf(list) == "list" || s.typeOf(list) == "" && list.Is("name") && s.variables[list] != nil &&
			!s.variables[list].declared.Parent.Is("dotted_name", "aliased_import") && list.Text() != "self" && !strings.Contains(s.Text, "import ")
		if !method(n, inPlaceMethods...) || !used || !known || strings.Contains(s.Text, "def "+n.Name()+"(") {
			return nil
		}
		f := found(n, "'%s' changes the list itself and gives None.", n.Name())
		switch {
		case stored(n).Same(list):
			return f.patch(between(outer.Start, n.Start, ""))
		case n.Name() == "sort":
			options := []string{list.Text()}
			for _, option := range arguments(n) {
				options = append(options, option.Text())
			}
			return f.patch(replace(n, "sorted("+strings.Join(options, ", ")+")"))
		case n.Name() == "reverse":
			return f.patch(between(list.End, n.End, "[::-1]"))
		case outer.Is("return"):
			return f.patch(replace(outer, n.Text()+s.gap(outer)+"return "+list.Text())).titled("Return %s after changing it", list)
		case n.Name() == "append" && stored(n) != nil:
			return f.patch(between(list.End, n.End, " + ["+argument(n, 0).Text()+"]"))
		}
		return nil
	},
	python: []string{
		`«a = →»a.append(n)`, `return «a.sort(reverse=True)→sorted(a, reverse=True)»`, `b = a«.reverse()→[::-1]»`,
		`a.sort()`, "import numpy\n§return numpy.sort(a)",
	},
}
