package checks

import (
	"regexp"
	"strings"

	"darn/analysis"
)

// conversion is one % of a printf or scanf format, with the argument that it takes.
type conversion struct {
	analysis.Span
	width, length string
	verb          byte
	argument      *node // nil if there are too few
}

type formatted struct {
	format      *node
	reads       bool
	conversions []conversion
	extra       []*node // the arguments that no conversion takes
}

var (
	formatPlaces = map[string]int{"printf": 0, "scanf": 0, "fprintf": 1, "fscanf": 1, "sprintf": 1, "sscanf": 1, "snprintf": 2}
	percent      = regexp.MustCompile(`%([-+ #0',]*[\d*]*(?:\.[\d*]*)?)(hh|ll|[hlLzjt])?(\[\^?\]?[^\]]*\]|.)`)
)

// formatOf reads a call of printf, scanf or one of their kin. It gives up on formats that it cannot be sure of.
func (s *scene) formatOf(call *node) (f formatted, ok bool) {
	place, known := formatPlaces[call.Name()]
	if s.java() {
		place, known = 0, method(call, "printf") || method(call, "format") && receiver(call).Text() == "String"
	} else if !s.library(call, call.Name()) {
		return f, false
	}
	f.format, f.reads = argument(call, place), strings.HasSuffix(call.Name(), "scanf")
	if !known || !f.format.Is("string") || len(f.format.Tokens()) != 1 {
		return f, false
	}
	f.extra = arguments(call)[place+1:]
	text := f.format.Text()
	for _, m := range percent.FindAllStringSubmatchIndex(text, -1) {
		c := conversion{Span: analysis.Span{Start: f.format.Start + m[0], End: f.format.Start + m[1]}, width: text[m[2]:m[3]], verb: text[m[6]]}
		if m[4] >= 0 {
			c.length = text[m[4]:m[5]]
		}
		switch starred := strings.Contains(c.width, "*"); {
		case c.verb == '%', starred && f.reads, c.verb == 'n' && s.java():
			continue
		case starred, !strings.ContainsRune("diuoxXfFeEgGcsp[", rune(c.verb)):
			return f, false
		}
		if len(f.extra) > 0 {
			c.argument, f.extra = f.extra[0], f.extra[1:]
		}
		f.conversions = append(f.conversions, c)
	}
	return f, true
}

// verbFor returns the length and verb that print or read a type, or "" for a type that has none.
func verbFor(kind string, reads bool) string {
	if kind == "double" && reads {
		return "lf"
	}
	return map[string]string{"char": "c", "int": "d", "float": "f", "double": "f", "char*": "s", "String": "s"}[kind]
}
