package site

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
)

// Draft is a line that a generator has written, before it is made into a patch. With no tokens, it removes the
// site's line.
type Draft struct {
	patch.Place
	Tokens []syntax.Token
	Source string  // the template or mask that gave it
	Chance float64 // that it is the fix, supposing that the site's line is the faulty one
}

// Patch makes a draft into a patch, whose prior is the draft's chance. It has its Line, but no edits or title until
// it is given to Finish. Those cost more than listing a mutation does, and most patches are never tried.
func (s *Site) Patch(generator string, d Draft) patch.Patch {
	return patch.Patch{
		Line:   &patch.Line{Index: s.Index, Place: d.Place, Tokens: d.Tokens},
		Origin: patch.Origin{Generator: generator, Rule: d.Source},
		Prior:  d.Chance,
	}
}

// Finish returns a patch with its edits and its title. One that is not of one line has them already.
func (p *Program) Finish(found patch.Patch) patch.Patch {
	if found.Line == nil {
		return found
	}
	s, d := p.draftOf(found.Line)
	found.Edits = s.Edits(d)
	found.Title = s.Title(d)
	return found
}

// EditsOf returns the edits of patches, which need not be finished.
func (p *Program) EditsOf(patches []patch.Patch) []analysis.Edits {
	edits := make([]analysis.Edits, len(patches))
	for i, found := range patches {
		edits[i] = found.Edits
		if found.Line != nil {
			s, d := p.draftOf(found.Line)
			edits[i] = s.Edits(d)
		}
	}
	return edits
}

// draftOf undoes Site.Patch. The site has only the tokens of its line, which are all that edits and titles need.
func (p *Program) draftOf(l *patch.Line) (*Site, Draft) {
	line := p.File.Code[l.Index]
	s := &Site{Program: p, Index: l.Index, Line: line, Texts: syntax.Texts(line.Tokens)}
	return s, Draft{Place: l.Place, Tokens: l.Tokens}
}

// Key identifies the program that a draft would give.
func (s *Site) Key(d Draft) patch.Key {
	return patch.Line{Index: s.Index, Place: d.Place, Tokens: d.Tokens}.Key(s.File)
}

// Own is the place of the site's line.
func (s *Site) Own() patch.Place { return patch.Place{Side: patch.Instead, Depth: s.Line.Depth} }

// Gaps returns the places for a new line. Where blocks end by indentation alone, there is one in each block.
func (s *Site) Gaps() (places []patch.Place) {
	own := s.Line.Depth
	before, after := s.DepthAt(s.Index-1), s.DepthAt(s.Index+1)
	if !s.File.Language.Offside {
		if s.Texts[0] != "}" {
			before = own
		}
		if s.Texts[len(s.Texts)-1] != "{" {
			after = own
		}
		return []patch.Place{{Side: patch.Above, Depth: before}, {Side: patch.Below, Depth: after}}
	}
	// Nothing may stand between a block and the clause that continues its statement.
	continues := slices.Contains([]string{"else", "elif", "except", "finally"}, s.Texts[0])
	for depth := own; depth <= max(own, before); depth++ {
		if depth > own || !continues {
			places = append(places, patch.Place{Side: patch.Above, Depth: depth})
		}
	}
	for depth := after; depth <= max(own, after); depth++ {
		places = append(places, patch.Place{Side: patch.Below, Depth: depth})
	}
	return places
}

// indentation finds how the lines around the site write a depth.
func (s *Site) indentation(p patch.Place) string {
	written := func(index int) string { return s.File.Lines.Indent(s.File.Code[index].Number) }
	if p.Depth > s.Line.Depth && p.Side == patch.Below && s.Index+1 < len(s.File.Code) {
		return written(s.Index + 1)
	}
	for i := s.Index; i >= 0; i-- {
		if s.DepthAt(i) == p.Depth {
			return written(i)
		}
	}
	return written(s.Index)
}

// Changes returns the runs of the line's tokens that a draft replaces.
func (s *Site) Changes(d Draft) (changes []rewrite.Change) {
	for _, h := range analysis.Diff(s.Texts, syntax.Texts(d.Tokens)) {
		inserted := d.Tokens[h.New.Start:h.New.End]
		changes = append(changes, rewrite.Change{From: h.Old.Start, To: h.Old.End, Insert: inserted})
	}
	return changes
}

// Edits returns the edits that a draft makes.
func (s *Site) Edits(d Draft) analysis.Edits {
	w, line := s.writer, s.Line.Tokens
	switch {
	case d.Side == patch.Above:
		return analysis.Edits{w.LineBefore(line, s.indentation(d.Place), w.Text(d.Tokens))}
	case d.Side == patch.Below:
		return analysis.Edits{w.LineAfter(line, s.indentation(d.Place), w.Text(d.Tokens))}
	case d.Place != s.Own():
		margin := analysis.Span{Start: line[0].Start - len(s.indentation(s.Own())), End: line[0].Start}
		return analysis.Edits{{Span: margin, Text: s.indentation(d.Place)}}
	}
	return w.Edits(line, s.Changes(d))
}

// Title says what a draft does.
func (s *Site) Title(d Draft) string {
	w, line := s.writer, s.Line.Tokens
	switch {
	case d.Side == patch.Above:
		return fmt.Sprintf("Add %s above", w.Quote(d.Tokens))
	case d.Side == patch.Below:
		return fmt.Sprintf("Add %s below", w.Quote(d.Tokens))
	case d.Depth > s.Line.Depth:
		return "Indent " + w.Quote(line)
	case d.Depth < s.Line.Depth:
		return "Unindent " + w.Quote(line)
	case len(d.Tokens) == 0:
		return "Remove " + w.Quote(line)
	case len(w.Text(d.Tokens)) > rewrite.MaxQuote: // the change might be in the part that is cut
		return w.Title(line, s.Changes(d))
	}
	return "Change to " + w.Quote(d.Tokens)
}
