package checks

import (
	"slices"
	"strings"
)

var plainMethods = []string{"lower", "upper", "strip", "split", "isdigit", "isalpha", "islower", "isupper", "sort", "reverse", "pop", "copy", "clear", "close", "keys", "items"}

// A method may be passed or stored on purpose. It is not compared, tested, looped over or left standing on purpose.
var uncalledMethod = check{
	code: "uncalled-method", at: []string{"member"},
	look: func(s *scene, n *node) *Finding {
		outer, kind := n.Outer(), s.typeOf(n.Get("object"))
		misused := outer.Is("statement") || outer.Does("==", "!=") || tested(n) || outer.Is("each") && n.Field == "right" || stored(n).Same(n.Get("object"))
		builtin := kind == "str" || kind == "list" || kind == "dict" || kind == "" && !strings.Contains(s.Text, "import ") && !strings.Contains(s.Text, "class ")
		if !slices.Contains(plainMethods, n.Name()) || !misused || !builtin {
			return nil
		}
		return found(n, "Without '()', '%s' is only named and never called.", n.Name()).patch(after(n, "()"))
	},
	python: []string{`a.sort«→()»`, `if s.lower«→()» == "y": print(s)`, `print(sorted(a, key=str.lower))`, `take = a.pop`},
}
