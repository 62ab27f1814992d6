package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Summary is the title of edits that may lie on several lines. It quotes the new code if there is little of it.
func (w Writer) Summary(edits analysis.Edits) string {
	const maxSpelt = 3
	before, after := w.file.Lines, analysis.NewLines(edits.Apply(w.file.Text))
	var phrases, places []string
	for _, h := range lineByLine(analysis.Diff(w.plainLines(before), w.plainLines(after))) {
		fresh := w.file.Language.Lex(textOf(after, h.New))
		quote := ""
		if len(fresh) > 0 {
			quote = Quoted(textOf(after, h.New)[fresh[0].Start:fresh[len(fresh)-1].End])
		}
		old := w.file.Language.Lex(textOf(before, h.Old))
		place := LineRange(min(h.Old.Start, before.Count()-1), h.Old.End-1)
		switch {
		case len(old)+len(fresh) == 0:
			continue
		case len(old) == 0 && h.New.End-h.New.Start > 2:
			phrases = append(phrases, fmt.Sprintf("add %d lines at %s", h.New.End-h.New.Start, place))
		case len(old) == 0 && w.file.CodeFrom(h.Old.Start) == len(w.file.Code):
			phrases = append(phrases, "add "+quote+" at the end")
		case len(old) == 0:
			phrases = append(phrases, "add "+quote+" above "+place)
		case len(fresh) == 0:
			phrases = append(phrases, "remove "+place)
		case slices.Equal(syntax.Texts(old), syntax.Texts(fresh)):
			phrases = append(phrases, "change the indentation of "+place)
		case h.New.End-h.New.Start == 1 && len(w.Text(fresh)) <= MaxQuote:
			phrases = append(phrases, "change "+place+" to "+quote)
		default:
			phrases = append(phrases, "change "+place)
		}
		places = append(places, place[strings.Index(place, " ")+1:])
	}
	switch {
	case len(phrases) == 0:
		return "Change the layout"
	case len(phrases) > maxSpelt:
		return "Change lines " + List(slices.Compact(places))
	}
	title := strings.Join(phrases, "; ")
	return strings.ToUpper(title[:1]) + title[1:]
}

// lineByLine splits each hunk of up to two lines, so that a title can quote each line.
func lineByLine(hunks []analysis.Hunk) (split []analysis.Hunk) {
	for _, h := range hunks {
		old, fresh := h.Old.End-h.Old.Start, h.New.End-h.New.Start
		if min(old, fresh) > 0 && max(old, fresh) == 2 {
			first := h
			first.Old.End, first.New.End = h.Old.Start+1, h.New.Start+1
			h.Old.Start, h.New.Start = first.Old.End, first.New.End
			split = append(split, first)
		}
		split = append(split, h)
	}
	return split
}

// plainLines returns a text's lines without the white space that means nothing.
func (w Writer) plainLines(lines analysis.Lines) []string {
	plain := make([]string, lines.Count())
	for i := range plain {
		plain[i] = strings.TrimRight(lines.Text(i), " \t")
		if !w.file.Language.Offside {
			plain[i] = strings.TrimLeft(plain[i], " \t")
		}
	}
	return plain
}

func textOf(lines analysis.Lines, numbers analysis.Span) (text string) {
	for i := numbers.Start; i < numbers.End; i++ {
		text += lines.Text(i) + "\n"
	}
	return text
}

// LineRange names the lines from one number to another, both counted from 0.
func LineRange(first, last int) string {
	if last <= first {
		return fmt.Sprintf("line %d", first+1)
	}
	return fmt.Sprintf("lines %d to %d", first+1, last+1)
}

// List joins some words with commas and "and".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
