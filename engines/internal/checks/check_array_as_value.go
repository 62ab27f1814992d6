package checks

import (
	"fmt"
	"strings"
)

var arrayAsValue = check{
	code: "array-as-value", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		array := func(e *node) bool { return strings.HasSuffix(s.typeOf(e), "*") }
		arrays, first := s.qualified("Arrays"), argument(n, 0)
		switch {
		case method(n, "equals") && array(receiver(n)) && first != nil:
			return found(n, "An array's 'equals' asks whether both are the same array, and ignores their contents.").
				patch(replace(n, fmt.Sprintf("%s.equals(%s, %s)", arrays, receiver(n).Text(), first.Text())))
		case method(n, "print", "println") && receiver(n).Text() == "System.out" && array(first) && s.typeOf(first) != "char*":
			return found(n, "This prints the identity of %s, and not its contents.", first).patch(wrap(first, arrays+".toString(", ")")...)
		}
		return nil
	},
	java: []string{
		`System.out.println(«a→Arrays.toString(a)»);`, `int[] b = {1}; ok = «a.equals(b)→Arrays.equals(a, b)»;`,
		`char[] letters = {'a'}; System.out.println(letters);`,
	},
}
