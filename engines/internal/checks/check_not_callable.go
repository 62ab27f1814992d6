package checks

var notCallable = check{
	code:    "not-callable",
	at:      []string{"call"},
	certain: true,
	look: func(p *Pass, n *node) *Finding {
		function := n.Get("function")
		kind := p.TypeOf(function)
		isNumber := oneOf(kind, "int", "float") || function.Is("binary") && function.Does("+", "-", "*", "/")
		switch {
		case oneOf(function.Text(), builtins...) || n.Within("try", "with_statement") != nil:
		case isNumber && len(Arguments(n)) == 1 && (kind != "" || !p.hasText("import ")):
			return found(n, "Brackets straight after %s make a call, and a number cannot be called.", function).
				patch(between(n.Items()[0].End, n.Get("arguments").Start, " * "))
		case function.Is("string"):
			return found(n, "Brackets straight after a string make a call. A comma or an operator is missing.")
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			`print(2«→ * »(n + i))`,
			`print((n + 1)«→ * »(n - 1))`,
			`print(a(n))`,
			`print((a or s)(n))`,
		},
	},
}
