package checks

import (
	"cmp"
	"strings"
)

var (
	resultFunctions = []string{"toupper", "tolower", "abs", "fabs", "sqrt", "pow", "sorted", "reversed", "round"}
	resultMethods   = []string{"upper", "lower", "strip", "replace", "title", "capitalize", "toUpperCase", "toLowerCase", "trim", "substring", "concat"}
)

// Python's tests evaluate things to see them fail, so nothing under a try or a with counts.
var discardedResult = check{
	code: "discarded-result", at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		e := n.Item(0)
		if len(n.Items()) != 1 || s.python() && n.Within("try", "with_statement") != nil || n.Parent.Parent.Is("parentheses", "switch_block") {
			return nil
		}
		left, kind := e.Get("left"), s.typeOf(receiver(e))
		changed := cmp.Or(receiver(e), argument(e, 0))
		switch {
		case e.Does("==") && left.Is("name", "index", "member"):
			return found(e, "This compares %s and drops the answer, where '=' would assign to it.", left).patch(replace(e.Operator(), "="))
		case e.Is("binary") && e.Does("+", "-", "*", "/", "//", "%") && left.Is("name", "index", "member") && pure(e):
			return found(e, "The result is dropped, and %s stays as it was.", left).patch(after(e.Operator(), "="))
		case changed.Is("name", "index") && (s.library(e, resultFunctions...) && !s.java() || method(e, resultMethods...) && (kind == "str" || kind == "String")):
			return found(e, "'%s' returns a new value, which is dropped, and %s stays as it was.", e.Name(), changed).patch(before(e, changed.Text()+" = "))
		case e.Is("object_creation_expression") && strings.HasSuffix(e.Get("type").Text(), "Exception"):
			return found(e, "This exception is made and never thrown.").patch(before(e, "throw "))
		}
		return nil
	},
	c:    []string{`sum «==→=» 0;`, `sum +«→=» n;`, `«→c = »toupper(c);`, `n > 0 && puts(s);`},
	java: []string{`«→s = »s.trim();`, `if (n < 0) «→throw »new IllegalStateException();`, `new StringBuilder(s).replace(0, 1, "");`},
	python: []string{
		`«→a = »sorted(a)`, `n «==→=» 0`, "t = input()\n«→t = »t.lower()",
		"try:\n    n + 1\nexcept TypeError:\n    pass", `s.replace("target")`,
	},
}
