// Package rewrite turns changes to a line's tokens into edits of the user's text, and into a title.
// An edit touches only what it must, and new code follows the spacing that the file already has.
// It does not know why a change is made.
package rewrite

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Change replaces a line's tokens From up to To with Insert.
type Change struct {
	From, To int
	Insert   []syntax.Token
	// Tight says that the change is in or at the edge of a string, where a space would be text.
	Tight bool
}

// Result returns a line's tokens after changes, which are in order.
func Result(line []syntax.Token, changes []Change) []syntax.Token {
	var result []syntax.Token
	at := 0
	for _, c := range changes {
		result = append(result, line[at:c.From]...)
		result = append(result, c.Insert...)
		at = c.To
	}
	return append(result, line[at:]...)
}

// Writer edits one file.
type Writer struct {
	file     *syntax.File
	spacious bool // the file has spaces around its operators
}

// For returns a writer that spaces operators as most of the file's assignments do.
func For(file *syntax.File) Writer {
	votes := 0
	for _, t := range file.Tokens {
		if t.Text == "=" && t.Start > 0 && file.Text[t.Start-1] == ' ' {
			votes++
		} else if t.Text == "=" {
			votes--
		}
	}
	return Writer{file, votes >= 0}
}

// Edits turns changes to a line's tokens into edits of the text.
func (w Writer) Edits(line []syntax.Token, changes []Change) analysis.Edits {
	result := Result(line, changes)
	if len(result) == 0 {
		return analysis.Edits{w.removeLine(line)}
	}
	var edits analysis.Edits
	shift := 0
	for _, c := range changes {
		if opener, ok := w.closesBlock(line, c); ok {
			edits = append(edits, w.LineAfter(line, w.indent(opener), "}"))
		} else {
			edits = append(edits, w.splice(line, c, result, c.From+shift))
		}
		shift += len(c.Insert) - (c.To - c.From)
	}
	return edits
}

// splice makes one change, whose first new token is result[first].
func (w Writer) splice(line []syntax.Token, c Change, result []syntax.Token, first int) analysis.Edit {
	gap := func(i int) string { return w.gap(result, i, c.Tight) }
	edge := gap
	if c.From < c.To && len(c.Insert) == 1 { // a token takes another's place, and its spacing too
		edge = func(i int) string { return Writer{file: w.file}.gap(result, i, c.Tight) }
	}
	var edit analysis.Edit
	switch {
	case c.From < c.To:
		edit.Span = analysis.Span{Start: line[c.From].Start, End: line[c.To-1].End}
	case c.From == 0 || c.From < len(line) && !c.Tight && syntax.Spaced(result, first):
		edit.Span = analysis.Span{Start: line[c.From].Start, End: line[c.From].Start}
	default:
		edit.Span = analysis.Span{Start: line[c.From-1].End, End: line[c.From-1].End}
	}
	touchesLeft := c.From > 0 && line[c.From-1].End == edit.Start
	touchesRight := c.To < len(line) && line[c.To].Start == edit.End

	for i, t := range c.Insert {
		if i > 0 {
			edit.Text += gap(first + i)
		} else if touchesLeft {
			edit.Text += edge(first)
		}
		edit.Text += t.Text
	}
	switch {
	case touchesRight && (len(c.Insert) > 0 || touchesLeft):
		edit.Text += edge(first + len(c.Insert))
	case len(c.Insert) > 0 || touchesLeft && line[c.From-1].Text != "(" || c.Tight:
	case c.To < len(line) && !touchesRight: // a removal takes the spaces on one side with it
		edit.End = len(w.file.Text) - len(strings.TrimLeft(w.file.Text[edit.End:], " \t"))
	case c.From > 0 && gap(first) == "":
		edit.Start = len(strings.TrimRight(w.file.Text[:edit.Start], " \t"))
	}
	if !c.Tight {
		edit.Text += w.comments(line[c.From:c.To])
	}
	return edit
}

// gap returns what goes between token i of a line and the one before it.
func (w Writer) gap(line []syntax.Token, i int, tight bool) string {
	if tight || i == 0 || i == len(line) {
		return ""
	}
	fused := w.file.Language.Lex(line[i-1].Text + line[i].Text)
	wouldFuse := len(fused) != 2 || fused[0].Text != line[i-1].Text
	bothWords := wordy(line[i-1]) && wordy(line[i])
	if wouldFuse || bothWords || w.spacious && syntax.Spaced(line, i) {
		return " "
	}
	return ""
}

func wordy(t syntax.Token) bool { return t.Kind != syntax.Punctuation }

// comments returns the comments that stand among tokens, so that an edit of the tokens can keep them.
func (w Writer) comments(tokens []syntax.Token) string {
	var kept string
	for i := 1; i < len(tokens); i++ {
		kept += strings.TrimSpace(w.file.Text[tokens[i-1].End:tokens[i].Start])
	}
	return kept
}

// Text writes tokens in the file's spacing.
func (w Writer) Text(tokens []syntax.Token) string {
	var text string
	for i, t := range tokens {
		text += w.gap(tokens, i, false) + t.Text
	}
	return text
}

// closesBlock reports whether a change ends a line with the brace of a block that an earlier line opened.
func (w Writer) closesBlock(line []syntax.Token, c Change) (opener int, ok bool) {
	if c.From != len(line) || len(c.Insert) != 1 || c.Insert[0].Text != "}" {
		return 0, false
	}
	depth := 0
	for _, t := range slices.Backward(w.file.Tokens[:w.file.TokenFrom(line[c.From-1].End)]) {
		switch t.Text {
		case "}":
			depth++
		case "{":
			depth--
			if depth < 0 {
				return t.Start, t.Start < line[0].Start
			}
		}
	}
	return 0, false
}
