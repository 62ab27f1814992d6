package checks

var textAsNumber = check{
	code: "text-as-number",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		if !n.Does("+", "-", "/", "//", "**") && !n.Does(comparisons...) {
			return nil
		}
		text, number := sides(n)
		if p.TypeOf(text) != "str" {
			text, number = number, text
		}
		kind := p.TypeOf(number)
		if p.TypeOf(text) != "str" || !oneOf(kind, "int", "float") || n.Within("try") != nil {
			return nil
		}
		if value := p.onlyValue(text); p.CallsLibrary(value, "input") {
			return found(value, "'input' gives text, and line %d uses it as a number.", n.Line()+1).
				patch(wrap(value, kind+"(", ")")...)
		}
		f := found(n, "%s is text, and %s is a number.", text, number)
		joinsText := n.Does("+") && (text.Is("string") || !isLiteral(number))
		if joinsText {
			return f.patch(wrap(number, "str(", ")")...)
		}
		return f.patch(wrap(text, "int(", ")")...)
	},
	examples: Examples{
		Python: []string{
			"age = «input()→int(input())»\nif age > 17: print(age)",
			`print("Total: " + «len(a)→str(len(a))»)`,
			"t = input()\nif «t[0]→int(t[0])» == 1: print(t)",
			"age = input()\nage = int(age)\nprint(age + 1)",
			`print("-" * 10)`,
		},
	},
}
