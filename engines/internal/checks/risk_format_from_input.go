package checks

import (
	"cmp"
	"slices"
)

var formatFromInput = check{
	code: "format-from-input", risk: true, at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		format := argument(n, formatPlaces[n.Name()])
		if !s.library(n, "printf", "fprintf", "sprintf", "snprintf") || len(arguments(n)) != formatPlaces[n.Name()]+1 {
			return nil
		}
		input := format.Get("object").Text() == "argv" || s.library(cmp.Or(s.onlyValue(format), format), "getenv")
		if v := s.variables[format]; v != nil {
			input = input || slices.ContainsFunc(v.mentions, func(m *node) bool {
				return s.library(m.Within("call"), "scanf", "fscanf", "gets", "fgets", "getline", "read")
			})
		}
		if !input {
			return nil
		}
		return found(n, "%s comes from the user, and a '%%' in it would be obeyed as part of the format.", format).patch(before(format, `"%s", `))
	},
	c: []string{`fgets(s, 20, stdin); printf(«→"%s", »s);`, `const char *greeting = "Hi"; printf(greeting);`},
}
