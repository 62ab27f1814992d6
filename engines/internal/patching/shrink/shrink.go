// Package shrink cuts a patch that passes the tests down to the least part of it that still passes. It is delta
// debugging in batches: each round tries many ways to undo a part of the patch, since candidates that are judged
// together share a build. It does not know where a patch comes from, or how a test is run.
package shrink

import (
	"context"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Test reports which of several changes pass. None of the changes is empty.
type Test func(ctx context.Context, candidates []analysis.Edits) ([]bool, error)

// Least returns the least part of a passing change that still passes. At the deadline it returns the least so far.
// What it undoes is restored byte for byte, and a change from which nothing can go comes back as it was.
func Least(
	ctx context.Context, file *syntax.File, edits analysis.Edits, test Test, deadline time.Time,
) (analysis.Edits, error) {
	patched, err := file.Language.Parse(edits.Apply(file.Text))
	if err != nil {
		return edits, err
	}
	d := compare(file, patched)
	groups, err := d.groups()
	if err != nil {
		return edits, err
	}
	change := Change{
		Weights: d.weights(),
		Groups:  groups,
		Write: func(made []bool) analysis.Edits {
			if text := d.write(made); !d.breaksLine(made) && d.isTidy(text) {
				return Between(file.Text, text)
			}
			return nil
		},
	}
	least, err := change.Least(ctx, test, deadline)
	if least == nil {
		return edits, err
	}
	return least, err
}

// isTidy reports whether a text parses no worse than the patched program does, and has no more idle brackets than
// either version. One that does not parse would spoil a shared build.
func (d *difference) isTidy(text string) bool {
	file, err := d.after.Language.Parse(text)
	if err != nil || len(file.Unparsed) > len(d.after.Unparsed) || len(file.Missing) > len(d.after.Missing) {
		return false
	}
	return idleBrackets(file) <= d.idle
}

// idleBrackets counts the round brackets that group nothing, such as a call leaves when only its name is taken away.
func idleBrackets(file *syntax.File) (count int) {
	root, err := file.Tree()
	if err != nil {
		return 0
	}
	for n := range root.All("parentheses") {
		if n.Field != "condition" && n.Item(0).Is("parentheses", "name", "number", "call", "index") {
			count++
		}
	}
	return count
}

// Size counts the tokens that a change adds, removes or replaces. A change of indentation alone counts as one.
func Size(file *syntax.File, edits analysis.Edits) (size int) {
	text := edits.Apply(file.Text)
	for _, h := range Diff(syntax.Texts(file.Language.Lex(file.Text)), syntax.Texts(file.Language.Lex(text))) {
		size += max(h.Old.End-h.Old.Start, h.New.End-h.New.Start)
	}
	if size == 0 && text != file.Text {
		return 1
	}
	return size
}

// Between returns the edits that turn one text into another. Each is cut down to whole words, or else whole lines.
func Between(before, after string) analysis.Edits {
	edits := analysis.Between(before, after)
	for i, e := range edits {
		old := before[e.Start:e.End]
		head := 0
		for head < min(len(old), len(e.Text)) && old[head] == e.Text[head] {
			head++
		}
		for head > 0 && !separates(old[head-1]) {
			head--
		}
		tail := 0
		for head+tail < min(len(old), len(e.Text)) && old[len(old)-1-tail] == e.Text[len(e.Text)-1-tail] {
			tail++
		}
		for tail > 0 && !separates(old[len(old)-tail]) {
			tail--
		}
		if tail == 1 && old[len(old)-1] == '\n' { // which may be half of a line end
			tail = 0
		}
		span := analysis.Span{Start: e.Start + head, End: e.End - tail}
		edits[i] = analysis.Edit{Span: span, Text: e.Text[head : len(e.Text)-tail]}
	}
	return edits
}

func separates(c byte) bool {
	switch c {
	case ' ', '\t', '\n', '(', ')', '[', ']', '{', '}', ',', ';':
		return true
	}
	return false
}
