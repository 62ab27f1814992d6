// Package analysis holds the vocabulary for talking about text: spans, edits, lines and differences.
// Everything here counts bytes from zero. It knows nothing of models, or of an editor's coordinates.
package analysis

import (
	"strings"
	"unicode/utf8"
)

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

// Narrowed returns the same edits of a text, each without the characters at its ends that it leaves as they were.
func (edits Edits) Narrowed(text string) (narrowed Edits) {
	for _, e := range edits {
		for e.Start < e.End && e.Text != "" {
			_, size := utf8.DecodeRuneInString(e.Text)
			if !strings.HasPrefix(text[e.Start:e.End], e.Text[:size]) {
				break
			}
			e.Start += size
			e.Text = e.Text[size:]
		}
		for e.Start < e.End && e.Text != "" {
			_, size := utf8.DecodeLastRuneInString(e.Text)
			if !strings.HasSuffix(text[e.Start:e.End], e.Text[len(e.Text)-size:]) {
				break
			}
			e.End -= size
			e.Text = e.Text[:len(e.Text)-size]
		}
		if e.Start < e.End || e.Text != "" {
			narrowed = append(narrowed, e)
		}
	}
	return narrowed
}

// Then returns edits of the original text that do what these do, and then what the next do to the edited text.
func (edits Edits) Then(edited string, next Edits) (both Edits) {
	grown := 0 // how far the edits that are done with have moved what follows them
	for len(edits) > 0 || len(next) > 0 {
		// A cluster is a span of the edited text in which edits of the two kinds meet.
		start := len(edited)
		if len(edits) > 0 {
			start = edits[0].Start + grown
		}
		if len(next) > 0 {
			start = min(start, next[0].Start)
		}
		originalStart, end := start-grown, start
		var within Edits
		for {
			if len(edits) > 0 && edits[0].Start+grown <= end {
				end = max(end, edits[0].Start+grown+len(edits[0].Text))
				grown += len(edits[0].Text) - (edits[0].End - edits[0].Start)
				edits = edits[1:]
			} else if len(next) > 0 && next[0].Start <= end {
				end = max(end, next[0].End)
				within = append(within, Edit{Span{next[0].Start - start, next[0].End - start}, next[0].Text})
				next = next[1:]
			} else {
				break
			}
		}
		both = append(both, Edit{Span{originalStart, end - grown}, within.Apply(edited[start:end])})
	}
	return both
}

// After returns edits of the original text as they apply once others are made. It fails if the two touch.
func (edits Edits) After(others Edits) (moved Edits, ok bool) {
	for _, e := range edits {
		grown := 0
		for _, other := range others {
			if other.Touches(e.Span) {
				return nil, false
			}
			if other.End < e.Start {
				grown += len(other.Text) - (other.End - other.Start)
			}
		}
		moved = append(moved, Edit{Span{e.Start + grown, e.End + grown}, e.Text})
	}
	return moved, true
}
