package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/site"
)

// offer is a draft, with how a template made it.
type offer struct {
	site.Draft
	Part                   // what it replaces
	pattern []syntax.Token // in which $0 is that part, and $1 onwards are the holes
	holes   [][]syntax.Token
}

// replace offers a pattern in place of a part of the line.
func (s *Site) replace(p Part, pattern string, holes ...[]syntax.Token) {
	o := offer{site.Draft{Place: s.Own()}, p, s.code(pattern), holes}
	fresh := o.fill(s.tokens(p))
	if !slices.EqualFunc(fresh, s.tokens(p), func(a, b syntax.Token) bool { return a.Text == b.Text }) {
		o.Tokens = slices.Concat(s.Line.Tokens[:p.From], fresh, s.Line.Tokens[p.To:])
		s.offers = append(s.offers, o)
	}
}

// add offers a pattern as a new line, in each of the places.
func (s *Site) add(places []patch.Place, pattern string, holes ...[]syntax.Token) {
	for _, place := range places {
		o := offer{site.Draft{Place: place}, Part{}, s.code(pattern), holes}
		o.Tokens = o.fill(nil)
		if place != s.Own() || !slices.Equal(syntax.Texts(o.Tokens), s.Texts) {
			s.offers = append(s.offers, o)
		}
	}
}

// fill returns the pattern with the old code and the holes put in.
func (o offer) fill(old []syntax.Token) (tokens []syntax.Token) {
	for _, t := range o.pattern {
		switch {
		case t.Text == "$0":
			tokens = append(tokens, old...)
		case strings.HasPrefix(t.Text, "$"):
			tokens = append(tokens, o.holes[t.Text[1]-'1']...)
		default:
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// token returns the part that is one token.
func (s *Site) token(i int) Part { return Part{s.Owners[i], i, i + 1} }

// before returns the empty part before a token, or at the line's end.
func (s *Site) before(i int) Part { return Part{s.Owners[min(i, len(s.Owners)-1)], i, i} }

// literal is a token that needs no lexing.
func literal(kind syntax.Kind, text string) []syntax.Token {
	return []syntax.Token{{Text: text, Kind: kind}}
}

// grouped puts a sum in brackets where its part stands in something that binds more tightly.
func grouped(p Part, sum string) string {
	outer := p.node.Parent
	if outer.Does("*", "/", "//", "%", "**") || outer.Is("unary", "cast") {
		return "( " + sum + " )"
	}
	return sum
}
