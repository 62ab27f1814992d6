package checks

import (
	"cmp"
	"strings"
)

var (
	resultFunctions = []string{"toupper", "tolower", "abs", "fabs", "sqrt", "pow", "sorted", "reversed", "round"}
	resultMethods   = []string{
		"upper", "lower", "strip", "replace", "title", "capitalize",
		"toUpperCase", "toLowerCase", "trim", "substring", "concat",
	}
)

// Python's tests evaluate things to see them fail, so nothing under a try or a with counts.
var discardedResult = check{
	code: "discarded-result",
	at:   []string{"statement"},
	hint: "The result of this is dropped, so it changes nothing.",
	look: func(p *Pass, n *node) *Finding {
		if len(n.Items()) != 1 || n.Parent.Parent.Is("parentheses", "switch_block") {
			return nil
		}
		if p.traits.RaisesOnPurpose && n.Within("try", "with_statement") != nil {
			return nil
		}
		e := n.Item(0)
		left := e.Get("left")
		assignable := left.Is("name", "index", "member") && p.hasPlainOperators(left)
		subject := cmp.Or(Receiver(e), Argument(e, 0))
		switch {
		case e.Does("==") && assignable:
			return found(e, "This compares %s and drops the answer, where '=' would assign to it.", left).
				patch(replace(e.Operator(), "="))
		case e.Is("binary") && e.Does("+", "-", "*", "/", "//", "%") && assignable && isPure(e):
			return found(e, "The result is dropped, and %s stays as it was.", left).patch(after(e.Operator(), "="))
		case p.onlyReturns(e) && subject.Is("name", "index"):
			return found(e, "'%s' returns a new value, which is dropped, and %s stays as it was.", e.Name(), subject).
				patch(before(e, subject.Text()+" = "))
		case e.Is("object_creation_expression") && strings.HasSuffix(e.Get("type").Text(), "Exception"):
			return found(e, "This exception is made and never thrown.").patch(before(e, "throw "))
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`sum «==→=» 0;`,
			`sum +«→=» n;`,
			`«→c = »toupper(c);`,
			`n > 0 && puts(s);`,
		},
		Cpp: []string{
			`«→text = »text.substr(1);`,
			`text.replace(0, 1, "a");`,
			`struct Log { void operator+(int) {} }; § Log log; log + 1;`,
		},
		Java: []string{
			`«→s = »s.trim();`,
			`if (n < 0) «→throw »new IllegalStateException();`,
			`new StringBuilder(s).replace(0, 1, "");`,
		},
		Python: []string{
			`«→a = »sorted(a)`,
			`n «==→=» 0`,
			"t = input()\n«→t = »t.lower()",
			"try:\n    n + 1\nexcept TypeError:\n    pass",
			`s.replace("target")`,
		},
	},
}

// onlyReturns reports whether a call is to a function or a string's method that does nothing but return a value.
func (p *Pass) onlyReturns(call *node) bool {
	switch p.TypeOf(Receiver(call)) {
	case "str", "String":
		return CallsMethod(call, resultMethods...)
	case "string":
		return CallsMethod(call, "substr")
	}
	return p.traits.FreeFunctions && p.CallsLibrary(call, resultFunctions...)
}
