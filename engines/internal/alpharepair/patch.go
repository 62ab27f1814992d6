package alpharepair

import (
	"fmt"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/rewrite"
)

func (s *search) patch(d *draft) Patch {
	p := Patch{Mask: d.mask.name, New: d.tokens}
	p.Edits, p.Title = s.edits(d)
	if d.mask.place == instead {
		p.Old = s.line.Tokens
	}
	p.Before, p.After, p.Following = s.prompt.versions(d)
	return p
}

func (s *search) edits(d *draft) (analysis.Edits, string) {
	w, line := s.writer, s.line.Tokens
	switch d.mask.place {
	case above:
		indent := s.indentOf(s.prompt.index, s.prompt.index-1, line[0].Text == "}")
		return analysis.Edits{w.LineBefore(line, indent, w.Text(d.tokens))}, fmt.Sprintf("Add %s above", w.Quote(d.tokens))
	case below:
		indent := s.indentOf(s.prompt.index, s.prompt.index+1, line[len(line)-1].Text == "{")
		return analysis.Edits{w.LineAfter(line, indent, w.Text(d.tokens))}, fmt.Sprintf("Add %s below", w.Quote(d.tokens))
	}
	var changes []rewrite.Change
	for _, h := range analysis.Diff(syntax.Texts(line), syntax.Texts(d.tokens)) {
		changes = append(changes, rewrite.Change{From: h.Old.Start, To: h.Old.End, Insert: d.tokens[h.New.Start:h.New.End]})
	}
	if len(d.tokens) == 0 {
		return w.Edits(line, changes), "Remove " + w.Quote(line)
	}
	if len(w.Text(d.tokens)) > rewrite.MaxQuote { // the change might be in the part that is cut
		return w.Edits(line, changes), w.Title(line, changes)
	}
	return w.Edits(line, changes), "Change to " + w.Quote(d.tokens)
}

// indentOf returns a line's indentation, or its neighbour's if the new line goes inside a brace.
func (s *search) indentOf(index, neighbour int, inside bool) string {
	if inside && neighbour >= 0 && neighbour < len(s.file.Code) {
		index = neighbour
	}
	return s.file.Lines.Indent(s.file.Code[index].Number)
}
