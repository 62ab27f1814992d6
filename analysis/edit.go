// Package analysis holds the vocabulary for talking about text: spans, edits, lines and differences.
// Everything here counts bytes from zero. It knows nothing of models, or of an editor's coordinates.
package analysis

import "strings"

// Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End int }

// Touches reports whether two spans overlap or meet.
func (s Span) Touches(o Span) bool { return s.Start <= o.End && o.Start <= s.End }

// Edit replaces a span with Text.
type Edit struct {
	Span
	Text string
}

// Edits refer to one text. They are in order and do not overlap.
type Edits []Edit

// Apply returns text with the edits made.
func (edits Edits) Apply(text string) string {
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(text[at:e.Start])
		out.WriteString(e.Text)
		at = e.End
	}
	out.WriteString(text[at:])
	return out.String()
}

// Origin maps an offset in the edited text back to the original. An offset in new text maps to the
// start of the edit that wrote it, and is reported as written.
func (edits Edits) Origin(offset int) (original int, written bool) {
	for _, e := range edits {
		if offset < e.Start {
			break
		}
		if offset < e.Start+len(e.Text) {
			return e.Start, true
		}
		offset += e.End - e.Start - len(e.Text)
	}
	return offset, false
}
