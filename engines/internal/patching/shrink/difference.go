package shrink

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// item is a token or a comment, with the white space before it.
type item struct {
	analysis.Span
	gap, text string
	comment   bool
	// alone numbers its line from 1, if that line has no counterpart in the other version.
	alone int
}

func (i item) startsLine() bool { return strings.ContainsAny(i.gap, "\r\n") }

func (i item) indent() string { return i.gap[strings.LastIndexAny(i.gap, "\r\n")+1:] }

// itemsOf splits a whole text. The last item is empty, and holds the white space at the end.
func itemsOf(file *syntax.File) (items []item) {
	at := 0
	add := func(span analysis.Span, comment bool) {
		gap, text := file.Text[at:span.Start], file.Text[span.Start:span.End]
		items = append(items, item{Span: span, gap: gap, text: text, comment: comment})
		at = span.End
	}
	end := syntax.Token{Span: analysis.Span{Start: len(file.Text), End: len(file.Text)}}
	for _, t := range append(file.Tokens[:len(file.Tokens):len(file.Tokens)], end) {
		for line := range strings.Lines(file.Text[at:t.Start]) {
			if comment := strings.TrimSpace(line); comment != "" {
				start := at + strings.Index(file.Text[at:], comment)
				add(analysis.Span{Start: start, End: start + len(comment)}, true)
			}
		}
		add(t.Span, false)
	}
	return items
}

// step is an item of the old text, of the new, or of both.
type step struct {
	old, new *item
	// part is the part of the change that decides whether the step takes its new form, or -1 if it has no other.
	part int
}

// difference is two versions of a program, merged. Its parts are the items that only one has, and the lines whose
// indentation changes their meaning.
type difference struct {
	before, after *syntax.File
	steps         []step
	idle          int     // the most idle brackets that either has
	parts         []int   // each one's step
	hunks         [][]int // the runs of parts that nothing unchanged separates
}

func compare(before, after *syntax.File) *difference {
	d := &difference{before: before, after: after, idle: max(idleBrackets(before), idleBrackets(after))}
	old, fresh := itemsOf(before), itemsOf(after)
	i, j := 0, 0
	keepUntil := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			d.keep(&old[i], &fresh[j])
		}
	}
	for _, h := range hunksOf(old, fresh) {
		keepUntil(h.Old.Start)
		var hunk []int
		for ; i < h.Old.End; i++ {
			hunk = append(hunk, d.addPart(step{old: &old[i]}))
		}
		for ; j < h.New.End; j++ {
			hunk = append(hunk, d.addPart(step{new: &fresh[j]}))
		}
		d.hunks = append(d.hunks, hunk)
	}
	keepUntil(len(old))
	return d
}

func (d *difference) addPart(s step) int {
	s.part = len(d.parts)
	d.parts = append(d.parts, len(d.steps))
	d.steps = append(d.steps, s)
	return s.part
}

// keep adds an item that both versions have. New spacing that means nothing goes with the change before it.
func (d *difference) keep(old, fresh *item) {
	s := step{old, fresh, -1}
	moved := old.startsLine() && fresh.startsLine() && old.indent() != fresh.indent()
	if moved && d.before.Language.Offside && !old.comment {
		d.hunks = append(d.hunks, []int{d.addPart(s)})
		return
	}
	if old.gap != fresh.gap {
		s.part = len(d.parts) - 1
	}
	d.steps = append(d.steps, s)
}

func (d *difference) step(part int) step { return d.steps[d.parts[part]] }

func (d *difference) weights() []int {
	weights := make([]int, len(d.parts))
	for part := range weights {
		weights[part] = 1
	}
	return weights
}

// breaksLine reports whether some parts would keep both the old and the new start of one line, as two lines.
func (d *difference) breaksLine(made []bool) bool {
	opens := func(it *item) bool { return it != nil && it.alone == 0 && it.startsLine() }
	for _, hunk := range d.hunks {
		keepsOld := func(part int) bool { return !made[part] && d.step(part).new == nil && opens(d.step(part).old) }
		addsNew := func(part int) bool { return made[part] && d.step(part).old == nil && opens(d.step(part).new) }
		if slices.ContainsFunc(hunk, keepsOld) && slices.ContainsFunc(hunk, addsNew) {
			return true
		}
	}
	return false
}

// write returns the program with some parts of the change made.
func (d *difference) write(made []bool) string {
	var out strings.Builder
	for _, s := range d.steps {
		chosen := s.old
		if s.part >= 0 && made[s.part] {
			chosen = s.new
		}
		if chosen == nil {
			continue
		}
		if chosen.Start == len(chosen.gap) && out.Len() > 0 && chosen.alone > 0 { // it was on the first line
			out.WriteString(d.before.Lines.Ending())
		}
		out.WriteString(chosen.gap)
		out.WriteString(chosen.text)
	}
	return out.String()
}
