package alpharepair

import (
	"darn/analysis/syntax"
	"darn/engines/internal/tweak"
)

// mask hides the line's tokens from up to to. A new line keeps none of them.
type mask struct {
	name     string
	place    tweak.Place
	from, to int
	lead     string // what the fill must start with
}

func masksOf(s *tweak.Site) (masks []mask) {
	hide := func(name string, from, to int, lead string) {
		masks = append(masks, mask{name, s.Own(), from, to, lead})
	}
	end := len(s.Line.Tokens)

	hide("line", 0, end, "")
	for _, gap := range s.Gaps() {
		masks = append(masks, mask{name: "new line", place: gap})
	}
	for _, c := range s.Calls() {
		hide("callee", max(c.Open-1, 0), c.Open, "")
		hide("arguments", c.Open+1, c.Close, "")
		for _, a := range c.Arguments {
			hide("argument", a.From, a.To, "")
			hide("added argument", a.To, a.To, ",")
		}
	}
	for _, c := range s.Conditions() {
		hide("condition", c.From, c.To, "")
		hide("added clause", c.To, c.To, "&&")
		hide("added clause", c.To, c.To, "||")
	}
	for i, t := range s.Line.Tokens {
		if t.Kind == syntax.Punctuation && syntax.EndsOperand(s.Line.Tokens, i-1) && i+1 < end && syntax.Spaced(s.Line.Tokens, i) {
			hide("operator", i, i+1, "")
		}
		hide("prefix", i+1, end, "")
		hide("suffix", 0, i, "")
	}
	return masks
}

// kept returns the tokens on either side of a mask, and its lead.
func (m mask) kept(s *tweak.Site) (prefix, suffix []syntax.Token) {
	if m.place.Side != tweak.Instead {
		return nil, nil
	}
	return append(s.Line.Tokens[:m.from:m.from], s.Code(m.lead)...), s.Line.Tokens[m.to:]
}
