// Package change compares a program with its fix, by lines of code, and takes the fix apart.
// It does not know whether either program builds or is right.
package change

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Hunks returns the differences between two programs' code lines.
func Hunks(before, after *syntax.File) []analysis.Hunk {
	return analysis.Diff(Keys(before), Keys(after))
}

// Keys are equal for lines that differ only in comments and spacing that means nothing.
func Keys(file *syntax.File) []string {
	keys := Texts(file)
	for i := range keys {
		if file.Language.Offside {
			keys[i] = fmt.Sprint(file.Code[i].Depth, keys[i])
		}
	}
	return keys
}

// Texts returns each code line's tokens, with a space between them.
func Texts(file *syntax.File) []string {
	texts := make([]string, len(file.Code))
	for i, line := range file.Code {
		texts[i] = strings.Join(syntax.Texts(line.Tokens), " ")
	}
	return texts
}

// OneLine reports whether a hunk replaces, inserts or deletes a single line.
func OneLine(h analysis.Hunk) bool { return h.Old.End-h.Old.Start <= 1 && h.New.End-h.New.Start <= 1 }

// Separate splits a fix into programs that each have all of it but one line or run of lines. Students'
// programs are scarce, and most of their fixes change more than one line.
func Separate(before, after *syntax.File) (texts []string) {
	for _, h := range Hunks(before, after) {
		steps := []analysis.Hunk{h}
		if n := h.Old.End - h.Old.Start; n > 1 && n == h.New.End-h.New.Start {
			steps = nil
			for i := range n {
				steps = append(steps, analysis.Hunk{
					Old: analysis.Span{Start: h.Old.Start + i, End: h.Old.Start + i + 1},
					New: analysis.Span{Start: h.New.Start + i, End: h.New.Start + i + 1},
				})
			}
		}
		for _, step := range steps {
			texts = append(texts, Undo(before, after, step))
		}
	}
	return texts
}

// Undo returns the later program with one run of lines as it was in the earlier.
func Undo(before, after *syntax.File, h analysis.Hunk) string {
	old := wholeLines(before, h.Old)
	return analysis.Edits{{Span: wholeLines(after, h.New), Text: before.Text[old.Start:old.End]}}.Apply(after.Text)
}

// wholeLines returns the bytes of a run of code lines.
func wholeLines(file *syntax.File, lines analysis.Span) analysis.Span {
	start := len(file.Text)
	if lines.Start < len(file.Code) {
		start = file.Lines.Whole(file.Code[lines.Start].Number).Start
	}
	if lines.End == lines.Start {
		return analysis.Span{Start: start, End: start}
	}
	return analysis.Span{Start: start, End: file.Lines.Whole(file.Code[lines.End-1].Number).End}
}
