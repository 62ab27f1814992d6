package checks

import (
	"fmt"
	"slices"
	"strings"
)

// Only copies into an array of known size count. What a pointer leads to may have been sized to fit.
var unboundedCopy = check{
	code: "unbounded-copy", risk: true, at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		if !s.library(n, "strcpy", "strcat", "sprintf") || s.capacity(argument(n, 0)) == nil || argument(n, 1) == nil {
			return nil
		}
		target, source := argument(n, 0), argument(n, 1)
		room, _ := integer(s.capacity(target))
		fits := func(text *node) bool {
			size, known := integer(s.capacity(text))
			return text.Is("string") && (room == 0 || int64(len(text.Text())-2) < room) || known && size <= room || s.capacity(text).Same(s.capacity(target))
		}
		f := found(n, "'%s' does not check that the text fits in %s.", n.Name(), target)
		switch format, _ := s.formatOf(n); {
		case slices.ContainsFunc(format.conversions, func(c conversion) bool { return c.verb == 's' && !strings.Contains(c.width, ".") && !fits(c.argument) }):
			return f.patch(replace(n.Get("function"), "snprintf"), after(target, ", sizeof "+target.Text()))
		case n.Name() == "strcpy" && !fits(source) && n.Parent.Is("statement"):
			return f.patch(s.including("stdio.h", replace(n, fmt.Sprintf(`snprintf(%s, sizeof %[1]s, "%%s", %s)`, target.Text(), source.Text())))...)
		case n.Name() == "strcat" && !source.Is("string"):
			return f.patch(replace(n.Get("function"), "strncat"), after(source, fmt.Sprintf(", sizeof %s - strlen(%[1]s) - 1", target.Text())))
		}
		return nil
	},
	c: []string{
		`«strcpy(s, getenv("USER"))→snprintf(s, sizeof s, "%s", getenv("USER"))»;`,
		`«strcat→strncat»(s, getenv("USER")«→, sizeof s - strlen(s) - 1»);`,
		`«sprintf(s→snprintf(s, sizeof s», "Hi %s", getenv("USER"));`,
		`strcpy(s, "short");`, `char t[20] = ""; strcpy(s, t);`, `sprintf(s, "%d", n);`,
	},
}
