package checks

import (
	"fmt"
	"slices"
	"strings"
)

// Only copies into an array of known size count. What a pointer leads to may have been sized to fit.
var unboundedCopy = check{
	code: "unbounded-copy",
	risk: true,
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		target, source := Argument(n, 0), Argument(n, 1)
		if !p.CallsLibrary(n, "strcpy", "strcat", "sprintf") || p.capacity(target) == nil || source == nil {
			return nil
		}
		format, _ := p.formatOf(n)
		mayOverflow := func(c conversion) bool {
			return c.verb == 's' && !strings.Contains(c.width, ".") && !p.fits(c.argument, target)
		}
		f := found(n, "'%s' does not check that the text fits in %s.", n.Name(), target)
		switch {
		case slices.ContainsFunc(format.conversions, mayOverflow):
			return f.patch(replace(n.Get("function"), "snprintf"), after(target, ", sizeof "+target.Text()))
		case n.Name() == "strcpy" && !p.fits(source, target) && n.Parent.Is("statement"):
			bounded := fmt.Sprintf(`snprintf(%s, sizeof %[1]s, "%%s", %s)`, target.Text(), source.Text())
			return f.patch(p.including("stdio.h", replace(n, bounded))...)
		case n.Name() == "strcat" && !source.Is("string"):
			limit := fmt.Sprintf(", sizeof %s - strlen(%[1]s) - 1", target.Text())
			return f.patch(replace(n.Get("function"), "strncat"), after(source, limit))
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`«strcpy(s, getenv("USER"))→snprintf(s, sizeof s, "%s", getenv("USER"))»;`,
			`«strcat→strncat»(s, getenv("USER")«→, sizeof s - strlen(s) - 1»);`,
			`«sprintf(s→snprintf(s, sizeof s», "Hi %s", getenv("USER"));`,
			`strcpy(s, "short");`,
			`char t[20] = ""; strcpy(s, t);`,
			`sprintf(s, "%d", n);`,
		},
	},
}

// fits reports whether a text can be taken to fit in an array. A literal fits if the array's size is no number.
func (p *Pass) fits(text, array *node) bool {
	space, _ := integer(p.capacity(array))
	if text.Is("string") {
		length := int64(len(text.Text()) - len(`""`))
		return space == 0 || length < space
	}
	size, known := integer(p.capacity(text))
	return known && size <= space || p.capacity(text).Same(p.capacity(array))
}
