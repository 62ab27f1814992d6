package alpharepair

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/site"
)

// mask hides a run of the line's tokens for the model to fill in. A new line keeps none of the tokens.
type mask struct {
	name     string
	place    patch.Place
	from, to int
	lead     []syntax.Token // what the fill must start with
}

// templates each find one family of masks in a line.
var templates = []func(*site.Site, Language) []mask{lineMasks, callMasks, conditionMasks, tokenMasks}

func masksOf(s *site.Site, l Language) (masks []mask) {
	for _, find := range templates {
		masks = append(masks, find(s, l)...)
	}
	return masks
}

// hide masks the line's tokens from one index up to another.
func hide(s *site.Site, name string, from, to int) mask {
	return mask{name: name, place: s.Own(), from: from, to: to}
}

// insert masks the gap before a token. The fill must start with the lead.
func insert(s *site.Site, name string, at int, lead string) mask {
	return mask{name: name, place: s.Own(), from: at, to: at, lead: s.File.Language.Lex(lead)}
}

func lineMasks(s *site.Site, _ Language) []mask {
	masks := []mask{hide(s, "line", 0, len(s.Line.Tokens))}
	for _, gap := range s.Gaps() {
		masks = append(masks, mask{name: "new line", place: gap})
	}
	return masks
}

func callMasks(s *site.Site, _ Language) (masks []mask) {
	for _, call := range s.Calls() {
		masks = append(masks,
			hide(s, "callee", max(call.Open-1, 0), call.Open),
			hide(s, "arguments", call.Open+1, call.Close),
		)
		for _, argument := range call.Arguments {
			from, to := s.Range(argument)
			masks = append(masks, hide(s, "argument", from, to), insert(s, "added argument", to, ","))
		}
	}
	return masks
}

func conditionMasks(s *site.Site, l Language) (masks []mask) {
	for _, condition := range s.Conditions() {
		from, to := s.Range(condition)
		masks = append(masks,
			hide(s, "condition", from, to),
			insert(s, "added clause", to, l.And),
			insert(s, "added clause", to, l.Or),
		)
	}
	return masks
}

func tokenMasks(s *site.Site, _ Language) (masks []mask) {
	tokens := s.Line.Tokens
	for i, t := range tokens {
		betweenOperands := syntax.EndsOperand(tokens, i-1) && i+1 < len(tokens)
		if t.Kind == syntax.Punctuation && betweenOperands && syntax.Spaced(tokens, i) {
			masks = append(masks, hide(s, "operator", i, i+1))
		}
		masks = append(masks, hide(s, "prefix", i+1, len(tokens)), hide(s, "suffix", 0, i))
	}
	return masks
}

// prefix returns the tokens that stand before the fill.
func (m mask) prefix(s *site.Site) []syntax.Token {
	if m.place.Side != patch.Instead {
		return nil
	}
	return slices.Concat(s.Line.Tokens[:m.from], m.lead)
}

// suffix returns the tokens that stand after the fill.
func (m mask) suffix(s *site.Site) []syntax.Token {
	if m.place.Side != patch.Instead {
		return nil
	}
	return s.Line.Tokens[m.to:]
}
