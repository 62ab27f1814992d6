package analysis

import "github.com/aymanbagabas/go-udiff/lcs"

// Hunk says that one range of a sequence became a range of another.
type Hunk struct{ Old, New Span }

// Diff compares two sequences, of tokens or of lines.
func Diff(before, after []string) []Hunk {
	// The common ends are settled first, so that of several equal readings the same one always wins.
	head := 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		head++
	}
	before, after = before[head:], after[head:]
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	var hunks []Hunk
	for _, d := range lcs.DiffLines(before, after) {
		hunks = append(hunks, Hunk{Span{head + d.Start, head + d.End}, Span{head + d.ReplStart, head + d.ReplEnd}})
	}
	return hunks
}

// Between returns the edits of whole lines that turn one text into another.
func Between(before, after string) Edits {
	old, fresh := NewLines(before), NewLines(after)
	var edits Edits
	for _, h := range Diff(old.split(), fresh.split()) {
		text := after[fresh.Whole(h.New.Start).Start:fresh.Whole(h.New.End).Start]
		edits = append(edits, Edit{Span{old.Whole(h.Old.Start).Start, old.Whole(h.Old.End).Start}, text})
	}
	return edits
}

func (l Lines) split() []string {
	lines := make([]string, l.Count())
	for i := range lines {
		span := l.Whole(i)
		lines[i] = l.text[span.Start:span.End]
	}
	return lines
}
