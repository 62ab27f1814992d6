package mutation

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// Side says where a line goes, beside the site's own.
type Side uint8

// The sides.
const (
	Instead Side = iota
	Above
	Below
)

// Place is a side and a depth of indentation.
type Place struct {
	Side  Side
	Depth int
}

// Draft is a line that takes a place. With no tokens, it removes the site's line.
type Draft struct {
	Place
	Tokens []syntax.Token
	Source string  // the template or mask that gave it
	Chance float64 // that it is the fix, if the site's line is the faulty one
}

// Key is equal for drafts that give the same program, even from neighbouring sites.
type Key struct {
	slot, depth int
	code        string
}

// Key returns a draft's.
func (s *Site) Key(d Draft) Key {
	key := Key{slot: 2*s.Index + [...]int{Instead: 1, Above: 0, Below: 2}[d.Side], code: strings.Join(syntax.Texts(d.Tokens), " ")}
	if s.File.Language.Offside {
		key.depth = d.Depth
	}
	return key
}

// Own is the place of the site's line.
func (s *Site) Own() Place { return Place{Instead, s.Line.Depth} }

// Gaps returns the places for a new line. Where blocks end by indentation alone, there is one in each.
func (s *Site) Gaps() (places []Place) {
	own, before, after := s.Line.Depth, s.depth(s.Index-1), s.depth(s.Index+1)
	if !s.File.Language.Offside {
		if s.texts[0] != "}" {
			before = own
		}
		if s.texts[len(s.texts)-1] != "{" {
			after = own
		}
		return []Place{{Above, before}, {Below, after}}
	}
	joined := among(s.texts[0], "else elif except finally")
	for depth := own; depth <= max(own, before); depth++ {
		if depth > own || !joined {
			places = append(places, Place{Above, depth})
		}
	}
	for depth := after; depth <= max(own, after); depth++ {
		places = append(places, Place{Below, depth})
	}
	return places
}

func (s *Site) depth(index int) int {
	if index < 0 || index >= len(s.File.Code) {
		return 0
	}
	return s.File.Code[index].Depth
}

// indentation finds how the lines around the site write a depth.
func (s *Site) indentation(p Place) string {
	written := func(index int) string { return s.File.Lines.Indent(s.File.Code[index].Number) }
	if p.Depth > s.Line.Depth && p.Side == Below && s.Index+1 < len(s.File.Code) {
		return written(s.Index + 1)
	}
	for i := s.Index; i >= 0; i-- {
		if s.depth(i) == p.Depth {
			return written(i)
		}
	}
	return written(s.Index)
}

// Edits returns the edits that a draft makes.
func (s *Site) Edits(d Draft) analysis.Edits {
	w, line := s.writer, s.Line.Tokens
	switch {
	case d.Side == Above:
		return analysis.Edits{w.LineBefore(line, s.indentation(d.Place), w.Text(d.Tokens))}
	case d.Side == Below:
		return analysis.Edits{w.LineAfter(line, s.indentation(d.Place), w.Text(d.Tokens))}
	case d.Place != s.Own():
		margin := analysis.Span{Start: line[0].Start - len(s.indentation(s.Own())), End: line[0].Start}
		return analysis.Edits{{Span: margin, Text: s.indentation(d.Place)}}
	}
	return w.Edits(line, s.changes(d))
}

// Title says what a draft does.
func (s *Site) Title(d Draft) string {
	w, line := s.writer, s.Line.Tokens
	switch {
	case d.Side == Above:
		return fmt.Sprintf("Add %s above", w.Quote(d.Tokens))
	case d.Side == Below:
		return fmt.Sprintf("Add %s below", w.Quote(d.Tokens))
	case d.Depth > s.Line.Depth:
		return "Indent " + w.Quote(line)
	case d.Depth < s.Line.Depth:
		return "Unindent " + w.Quote(line)
	case len(d.Tokens) == 0:
		return "Remove " + w.Quote(line)
	case len(w.Text(d.Tokens)) > rewrite.MaxQuote: // the change might be in the part that is cut
		return w.Title(line, s.changes(d))
	}
	return "Change to " + w.Quote(d.Tokens)
}
