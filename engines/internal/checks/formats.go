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

func (c conversion) verbIn(verbs string) bool { return strings.ContainsRune(verbs, rune(c.verb)) }

// formatCall is a call of printf, scanf or the like.
type formatCall struct {
	format      *node
	reads       bool // it is of scanf's family
	conversions []conversion
	extra       []*node // the arguments that no conversion takes
}

// conversionPattern has groups for the flags and width, the length, and the verb.
var conversionPattern = regexp.MustCompile(`%([-+ #0',]*[\d*]*(?:\.[\d*]*)?)(hh|ll|[hlLzjt])?(\[\^?\]?[^\]]*\]|.)`)

// formatOf reads a call of printf, scanf or the like. It gives up on formats that it cannot be sure of.
func (p *Pass) formatOf(call *node) (f formatCall, ok bool) {
	index, ok := p.traits.FormatIndex(p, call)
	if !ok {
		return f, false
	}
	f.format = Argument(call, index)
	f.reads = strings.HasSuffix(call.Name(), "scanf")
	if !f.format.Is("string") || len(f.format.Tokens()) != 1 {
		return f, false
	}
	f.extra = Arguments(call)[index+1:]
	for _, c := range conversionsIn(f.format) {
		starred := strings.Contains(c.width, "*")
		newline := c.verb == 'n' && p.traits.PercentNIsNewline
		if c.verb == '%' || newline || starred && f.reads {
			continue // it takes no argument
		}
		if starred || !c.verbIn("diuoxXfFeEgGcsp[") {
			return f, false
		}
		if len(f.extra) > 0 {
			c.argument = f.extra[0]
			f.extra = f.extra[1:]
		}
		f.conversions = append(f.conversions, c)
	}
	return f, true
}

// conversionsIn returns those of a string literal, without their arguments.
func conversionsIn(format *node) (all []conversion) {
	text := format.Text()
	for _, m := range conversionPattern.FindAllStringSubmatchIndex(text, -1) {
		c := conversion{
			Span:  analysis.Span{Start: format.Start + m[0], End: format.Start + m[1]},
			width: text[m[2]:m[3]],
			verb:  text[m[6]],
		}
		if m[4] >= 0 {
			c.length = text[m[4]:m[5]]
		}
		all = append(all, c)
	}
	return all
}

var verbsByType = map[string]string{"char": "c", "int": "d", "float": "f", "double": "f", "char*": "s", "String": "s"}

// verbFor returns the length and verb that print or read a type, or "" for a type that has none.
func verbFor(kind string, reads bool) string {
	if kind == "double" && reads {
		return "lf"
	}
	return verbsByType[kind]
}
