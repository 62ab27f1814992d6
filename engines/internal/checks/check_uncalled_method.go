package checks

var plainMethods = []string{
	"lower", "upper", "strip", "split", "isdigit", "isalpha", "islower", "isupper",
	"sort", "reverse", "pop", "copy", "clear", "close", "keys", "items",
}

// A method may be passed or stored on purpose. It is not compared, tested, looped over or left standing on purpose.
var uncalledMethod = check{
	code: "uncalled-method",
	at:   []string{"member"},
	hint: "This is only named, and never called.",
	look: func(p *Pass, n *node) *Finding {
		object, outer := n.Get("object"), n.Outer()
		kind := p.TypeOf(object)
		if !oneOf(n.Name(), plainMethods...) {
			return nil
		}
		builtin := oneOf(kind, "str", "list", "dict") || kind == "" && p.hasOnlyBuiltinTypes()
		usedAsValue := outer.Does("==", "!=") || isCondition(n) || isLoopedOver(n) || assignedTo(n).Same(object)
		misused := usedAsValue || outer.Is("statement") || p.CallsLibrary(object, "input") && !isCallee(n)
		if !builtin || !misused {
			return nil
		}
		return found(n, "Without '()', '%s' is only named and never called.", n.Name()).patch(after(n, "()"))
	},
	examples: Examples{
		Python: []string{
			`a.sort«→()»`,
			`if s.lower«→()» == "y": print(s)`,
			`print(sorted(a, key=str.lower))`,
			`t = input().lower«→()»`,
			`take = a.pop`,
		},
	},
}
