package checks

import (
	"cmp"
	"regexp"
	"strings"
)

var placeholder = regexp.MustCompile(`\{(\w+)(?::[^{}]*)?\}`)

var quotedVariable = check{
	code: "quoted-variable", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		text := argument(n, 0)
		if !s.library(n, s.word("print", "printf")) || !text.Is("string") || len(text.Tokens()) != 1 || len(arguments(n)) > 1 || !strings.ContainsAny(text.Text()[:1], `'"`) {
			return nil
		}
		name := strings.TrimSuffix(strings.Trim(text.Text(), `"`), `\n`)
		if s.python() {
			match := placeholder.FindStringSubmatch(text.Text())
			if match == nil {
				return nil
			}
			name = match[1]
		}
		variable := cmp.Or(n.Within("function"), s.root).Find(func(m *node) bool { return m.Start < n.Start && m.Text() == name && s.local(m) != nil })
		if variable == nil {
			return nil
		}
		f := found(n, "This prints the name %s, and not its value.", variable)
		if s.python() {
			return f.patch(before(text, "f"))
		}
		// A lone letter may be an answer, such as Y or N, or a grade; then others like it are printed too.
		if others := regexp.MustCompile(`printf\s*\(\s*"[^"` + regexp.QuoteMeta(name[:1]) + `\W](\\n)?"`); verbFor(s.typeOf(variable), false) != "" && !others.MatchString(s.Text) {
			return f.patch(replace(text, strings.Replace(text.Text(), name, "%"+verbFor(s.typeOf(variable), false), 1)+", "+name))
		}
		return nil
	},
	c:      []string{`printf(«"sum\n"→"%d\n", sum»);`, `if (n) printf("y"); else printf("n");`},
	python: []string{`print(«→f»"n is {n}")`, `print("n is {n}".format(n=n))`, `print("{nothing}")`},
}
