package rewrite

import (
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

func (w Writer) indent(offset int) string { return w.file.Lines.Indent(w.file.Lines.At(offset)) }

// LineBefore adds a line of code above another.
func (w Writer) LineBefore(line []syntax.Token, indent, code string) analysis.Edit {
	at := line[0].Start
	ending := w.file.Lines.Ending()
	start := w.file.Lines.Span(w.file.Lines.At(at)).Start
	if strings.TrimLeft(w.file.Text[start:at], " \t") != "" { // a comment or the byte-order mark comes first
		return insertion(at, code+ending+w.indent(at))
	}
	return insertion(start, indent+code+ending)
}

// LineAfter adds a line of code below another, and below any comment at that line's end.
func (w Writer) LineAfter(line []syntax.Token, indent, code string) analysis.Edit {
	at := line[len(line)-1].End
	end := w.file.Lines.Span(w.file.Lines.At(at)).End
	rest := w.file.Text[at:max(at, end)]
	if strings.LastIndex(rest, "/*") <= strings.LastIndex(rest, "*/") {
		at = max(at, end) // otherwise the comment runs on, and the new line must not land in it
	}
	return insertion(at, w.file.Lines.Ending()+indent+code)
}

func insertion(at int, text string) analysis.Edit {
	return analysis.Edit{Span: analysis.Span{Start: at, End: at}, Text: text}
}

// removeLine takes the whole line, unless a comment shares it.
func (w Writer) removeLine(line []syntax.Token) analysis.Edit {
	code := analysis.Span{Start: line[0].Start, End: line[len(line)-1].End}
	whole := w.file.Lines.Whole(w.file.Lines.At(code.Start))
	comments := w.comments(line)
	if comments != "" || strings.TrimSpace(w.file.Text[whole.Start:whole.End]) != w.file.Text[code.Start:code.End] {
		return analysis.Edit{Span: code, Text: comments}
	}
	return analysis.Edit{Span: whole}
}
