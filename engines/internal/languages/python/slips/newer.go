package slips

import (
	"slices"
	"strings"
)

// Newer reports whether the statement at an offset is sound, and uses syntax that came after Python 3.8. It returns
// what that is, and the version that brought it.
func Newer(text string, at int) (feature, version string, ok bool) {
	p := read(text)
	misfit, _ := p.layout().firstMisfit()
	for i, s := range p.statements {
		if !isStatement(s.tokens) || i == misfit {
			break
		}
		if at <= p.lines.Span(p.lines.At(s.End)).End {
			feature, version = newerSyntax(s)
			return feature, version, feature != ""
		}
	}
	return "", "", false
}

func newerSyntax(s statement) (feature, version string) {
	a := attempt{tokens: s.tokens, pairing: pair(s.tokens)}
	hasAlias := slices.ContainsFunc(s.tokens, func(t token) bool { return t.is("as") })
	switch head := s.head(); {
	case head.is("match") && s.last().is(":"):
		return "The 'match' statement", "3.10"
	case head.is("except") && a.at(1).is("*"):
		return "'except*'", "3.11"
	case head.is("type") && a.at(1).kind == name:
		return "The 'type' statement", "3.12"
	case head.is("def", "class") && a.at(2).is("["):
		return "A list of type parameters", "3.12"
	case head.is("with") && a.at(1).is("(") && a.at(a.partner[1]+1).is(":") && hasAlias:
		return "A 'with' that has brackets around its items", "3.10"
	}
	for _, t := range s.tokens {
		opening, quote := t.opening()
		if t.kind != literal || !isTemplate(opening) {
			continue
		}
		if strings.ContainsAny(opening, "tT") {
			return "A t-string", "3.14"
		}
		code, _, _ := fields(t.text, len(opening), quote)
		for _, span := range code {
			if field := t.text[span.Start:span.End]; strings.Contains(field, quote) {
				return "An f-string that uses its own kind of quote between its braces", "3.12"
			} else if strings.Contains(field, `\`) {
				return "An f-string with a backslash between its braces", "3.12"
			}
		}
	}
	return "", ""
}
