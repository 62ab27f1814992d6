package compilefix

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/engines/internal/common/verify"
)

// doesHarm reports whether an edit trades the error for a likely mistake: one of darn's own marks, or a warning
// about types. One that was there already, and only shows now that the line can be read, does not count.
func (r Repairer) doesHarm(s *verify.Subject, variant verify.Variant) bool {
	written := writtenSpans(variant.Edits)
	punctuates := onlyPunctuates(s.File.Text, variant.Edits)
	caused := func(place analysis.Span) bool {
		return slices.ContainsFunc(written, func(w analysis.Span) bool {
			if punctuates {
				return w.Start <= place.Start && place.End <= w.End && place.Start < place.End
			}
			return w.Touches(place)
		})
	}
	if !punctuates && r.language.drawsTypeWarning(s, variant) {
		return true
	}
	return r.Marks != nil && slices.ContainsFunc(r.Marks(variant.Text, variant.Warnings), caused)
}

// drawsTypeWarning reports whether an edited line has a warning about types that it did not have.
func (l *Language) drawsTypeWarning(s *verify.Subject, variant verify.Variant) bool {
	if l.TypeWarnings == nil {
		return false
	}
	lines := s.File.Lines
	return slices.ContainsFunc(variant.Warnings, func(w compiler.Warning) bool {
		origin, _ := variant.Edits.Origin(w.At)
		line := lines.At(origin)
		edited := func(e analysis.Edit) bool { return lines.At(e.Start) <= line && line <= lines.At(e.End) }
		same := func(old compiler.Warning) bool { return old.Message == w.Message && lines.At(old.At) == line }
		isNew := slices.ContainsFunc(variant.Edits, edited) && !slices.ContainsFunc(s.Warnings, same)
		return isNew && l.TypeWarnings.MatchString(w.Message)
	})
}

// writtenSpans returns where each edit's text stands once all are made.
func writtenSpans(edits analysis.Edits) (spans []analysis.Span) {
	shift := 0
	for _, e := range edits {
		spans = append(spans, analysis.Span{Start: e.Start + shift, End: e.Start + shift + len(e.Text)})
		shift += len(e.Text) - (e.End - e.Start)
	}
	return spans
}

// onlyPunctuates reports whether edits touch nothing but separators, brackets, quotes and spaces.
func onlyPunctuates(text string, edits analysis.Edits) bool {
	return !slices.ContainsFunc(edits, func(e analysis.Edit) bool {
		return strings.Trim(text[e.Start:e.End]+e.Text, ";,:(){}\" \t\r\n") != ""
	})
}
