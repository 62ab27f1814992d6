package compilefix

import (
	"slices"
	"strings"
	"unicode"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/engines/internal/common/verify"
)

// Mark is a likely mistake in a program that builds.
type Mark struct {
	analysis.Span
	// Unset says that it is about a variable that has no value yet. Only a fix that writes a name can cause that.
	Unset bool
}

// doesHarm reports whether an edit trades the error for a likely mistake: one of darn's own marks, or a warning
// about types. One that was there already, and only shows now that the line can be read, does not count.
func (r Repairer) doesHarm(s *verify.Subject, variant verify.Variant) bool {
	written := writtenSpans(variant.Edits)
	punctuates := onlyPunctuates(s.File.Text, variant.Edits)
	caused := func(place Mark) bool {
		return slices.ContainsFunc(written, func(w analysis.Span) bool {
			if place.Unset && !strings.ContainsFunc(variant.Text[w.Start:w.End], unicode.IsLetter) {
				return false
			}
			if punctuates {
				return w.Start <= place.Start && place.End <= w.End && isPunctuation(variant.Text[w.Start:w.End])
			}
			return w.Touches(place.Span)
		})
	}
	if !punctuates && r.language.drawsTypeWarning(s, variant) {
		return true
	}
	return r.Marks != nil && slices.ContainsFunc(r.Marks(variant.Text, variant.Warnings), caused)
}

// drawsTypeWarning reports whether an operand that was edited has a warning about types that it did not have.
func (l *Language) drawsTypeWarning(s *verify.Subject, variant verify.Variant) bool {
	if l.TypeWarnings == nil {
		return false
	}
	lines := s.File.Lines
	return slices.ContainsFunc(variant.Warnings, func(w compiler.Warning) bool {
		origin, _ := variant.Edits.Origin(w.At)
		same := func(old compiler.Warning) bool {
			return old.Message == w.Message && lines.At(old.At) == lines.At(origin)
		}
		beside := func(written analysis.Span) bool {
			before := variant.Text[min(w.At, written.Start):written.Start]
			after := variant.Text[written.End:max(w.At, written.End)]
			return !strings.ContainsAny(before+after, ",;\r\n")
		}
		isNew := slices.ContainsFunc(writtenSpans(variant.Edits), beside) && !slices.ContainsFunc(s.Warnings, same)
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

// onlyPunctuates reports whether edits change nothing but separators, brackets, quotes, spaces and capitals.
func onlyPunctuates(text string, edits analysis.Edits) bool {
	return !slices.ContainsFunc(edits, func(e analysis.Edit) bool {
		old := text[e.Start:e.End]
		return !strings.EqualFold(old, e.Text) && !isPunctuation(old+e.Text)
	})
}

func isPunctuation(text string) bool { return strings.Trim(text, ";,:(){}\" \t\r\n") == "" }
