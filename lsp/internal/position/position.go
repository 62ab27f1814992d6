// Package position converts between the two coordinate systems that meet in the server:
//
//   - darn's offsets, which count bytes of UTF-8 from the start of the text;
//   - LSP's positions, a line and a column from zero, where the column counts the code units of the
//     encoding agreed with the client: UTF-16 unless it offers UTF-8.
//
// It knows one text at a time, and nothing of documents or their versions.
package position

import (
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"darn/analysis"
)

// Mapper converts positions in one text.
type Mapper struct {
	Text  string
	Lines analysis.Lines
	utf8  bool
}

// NewMapper indexes text.
func NewMapper(text string, encoding protocol.PositionEncodingKind) Mapper {
	return Mapper{text, analysis.NewLines(text), encoding == protocol.PositionEncodingKindUTF8}
}

func (m Mapper) units(r rune) int {
	if m.utf8 {
		return utf8.RuneLen(r)
	}
	return utf16.RuneLen(r)
}

// Offset clamps a position past the end of its line or of the text. One inside a character moves to
// that character's start.
func (m Mapper) Offset(p protocol.Position) int {
	line := m.Lines.Span(int(p.Line))
	column := 0
	for i, r := range m.Text[line.Start:line.End] {
		column += m.units(r)
		if column > int(p.Character) {
			return line.Start + i
		}
	}
	return line.End
}

// Position converts an offset at the start of a character.
func (m Mapper) Position(offset int) protocol.Position {
	line := m.Lines.At(offset)
	span := m.Lines.Span(line)
	column := 0
	for _, r := range m.Text[span.Start:min(offset, span.End)] {
		column += m.units(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

// Range converts a span.
func (m Mapper) Range(s analysis.Span) protocol.Range {
	return protocol.Range{Start: m.Position(s.Start), End: m.Position(s.End)}
}

// Span converts a range, whichever way round its ends are.
func (m Mapper) Span(r protocol.Range) analysis.Span {
	a, b := m.Offset(r.Start), m.Offset(r.End)
	return analysis.Span{Start: min(a, b), End: max(a, b)}
}
