package alpharepair

import (
	"darn/analysis/syntax"
	"darn/engines/internal/patching/mutation"
)

// mask hides the line's tokens from up to to. A new line keeps none of them.
type mask struct {
	name     string
	place    mutation.Place
	from, to int
	lead     string // what the fill must start with
}

// templates each find one family of masks in a line.
var templates = []func(*mutation.Site) []mask{lineMasks, callMasks, conditionMasks, tokenMasks}

func masksOf(s *mutation.Site) (masks []mask) {
	for _, find := range templates {
		masks = append(masks, find(s)...)
	}
	return masks
}

// hide masks some of the line's own tokens.
func hide(s *mutation.Site, name string, from, to int, lead string) mask {
	return mask{name, s.Own(), from, to, lead}
}

func lineMasks(s *mutation.Site) []mask {
	masks := []mask{hide(s, "line", 0, len(s.Line.Tokens), "")}
	for _, gap := range s.Gaps() {
		masks = append(masks, mask{name: "new line", place: gap})
	}
	return masks
}

func callMasks(s *mutation.Site) (masks []mask) {
	for _, c := range s.Calls() {
		masks = append(masks, hide(s, "callee", max(c.Open-1, 0), c.Open, ""), hide(s, "arguments", c.Open+1, c.Close, ""))
		for _, a := range c.Arguments {
			masks = append(masks, hide(s, "argument", a.From, a.To, ""), hide(s, "added argument", a.To, a.To, ","))
		}
	}
	return masks
}

func conditionMasks(s *mutation.Site) (masks []mask) {
	for _, c := range s.Conditions() {
		masks = append(masks, hide(s, "condition", c.From, c.To, ""),
			hide(s, "added clause", c.To, c.To, "&&"), hide(s, "added clause", c.To, c.To, "||"))
	}
	return masks
}

func tokenMasks(s *mutation.Site) (masks []mask) {
	end := len(s.Line.Tokens)
	for i, t := range s.Line.Tokens {
		if t.Kind == syntax.Punctuation && syntax.EndsOperand(s.Line.Tokens, i-1) && i+1 < end && syntax.Spaced(s.Line.Tokens, i) {
			masks = append(masks, hide(s, "operator", i, i+1, ""))
		}
		masks = append(masks, hide(s, "prefix", i+1, end, ""), hide(s, "suffix", 0, i, ""))
	}
	return masks
}

// kept returns the tokens on either side of a mask, and its lead.
func (m mask) kept(s *mutation.Site) (prefix, suffix []syntax.Token) {
	if m.place.Side != mutation.Instead {
		return nil, nil
	}
	return append(s.Line.Tokens[:m.from:m.from], s.Code(m.lead)...), s.Line.Tokens[m.to:]
}
