package checks

import "cmp"

var formatFromInput = check{
	code: "format-from-input",
	risk: true,
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		if !p.CallsLibrary(n, "printf", "fprintf", "sprintf", "snprintf") {
			return nil
		}
		index, _ := p.traits.FormatIndex(p, n)
		format := Argument(n, index)
		if len(Arguments(n)) != index+1 || !p.comesFromUser(format) {
			return nil
		}
		return found(n, "%s comes from the user, and a '%%' in it would be obeyed as part of the format.", format).
			patch(before(format, `"%s", `))
	},
	examples: Examples{
		C: []string{
			`fgets(s, 20, stdin); printf(«→"%s", »s);`,
			`const char *greeting = "Hi"; printf(greeting);`,
		},
	},
}

// comesFromUser reports whether a text is an argument of the program, part of its environment, or its input.
func (p *Pass) comesFromUser(text *node) bool {
	value := cmp.Or(p.onlyValue(text), text)
	if text.Get("object").Text() == "argv" || p.CallsLibrary(value, "getenv") {
		return true
	}
	return p.variables[text].anyMention(func(m *node) bool {
		return p.CallsLibrary(m.Within("call"), "scanf", "fscanf", "gets", "fgets", "getline", "read")
	})
}
