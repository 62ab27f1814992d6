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
	for _, h := range analysis.Diff(w.plainLines(before), w.plainLines(after)) {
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
		return "Change lines " + List(places)
	}
	title := strings.Join(phrases, "; ")
	return strings.ToUpper(title[:1]) + title[1:]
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
