package checks

var earlyBracket = check{
	code: "early-bracket",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		statement, outer := n.Within("statement"), n.Parent
		isFormatted := outer.Is("member") && outer.Name() == "format"
		isUsed := isFormatted || outer.Is("binary") && outer.Does("+", "-", "*", "/", "%")
		opensStatement := statement != nil && statement.Start == n.Start
		if !p.CallsLibrary(n, "print") || !isUsed || !opensStatement || len(Arguments(n)) == 0 {
			return nil
		}
		return found(statement, "The bracket of 'print' closes too early, so the rest of the line fails.").
			patch(between(n.End-1, n.End, ""), after(statement, ")"))
	},
	examples: Examples{
		Python: []string{
			`print("{} items"«).format(n→.format(n)»)`,
			`print("*"«) * n→ * n)»`,
			`print("%d" % n)`,
		},
	},
}
