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
}

func (i item) startsLine() bool { return strings.ContainsAny(i.gap, "\r\n") }

func (i item) indent() string { return i.gap[strings.LastIndexAny(i.gap, "\r\n")+1:] }

// itemsOf splits a whole text. The last item is empty, and holds the white space at the end.
func itemsOf(file *syntax.File) (items []item) {
	at := 0
	add := func(span analysis.Span, comment bool) {
		items = append(items, item{span, file.Text[at:span.Start], file.Text[span.Start:span.End], comment})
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
	parts         []int   // each one's step
	hunks         [][]int // the runs of parts that nothing unchanged separates
}

func compare(before, after *syntax.File) *difference {
	d := &difference{before: before, after: after}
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

// hunksOf compares whole lines first, so that a new line is not read as pieces of its neighbours.
func hunksOf(old, fresh []item) (hunks []analysis.Hunk) {
	oldLines, oldStarts := linesOf(old)
	freshLines, freshStarts := linesOf(fresh)
	for _, lines := range analysis.Diff(oldLines, freshLines) {
		i, j := oldStarts[lines.Old.Start], freshStarts[lines.New.Start]
		before, after := old[i:oldStarts[lines.Old.End]], fresh[j:freshStarts[lines.New.End]]
		for _, h := range Diff(textsOf(before), textsOf(after)) {
			hunks = append(hunks, analysis.Hunk{
				Old: analysis.Span{Start: i + h.Old.Start, End: i + h.Old.End},
				New: analysis.Span{Start: j + h.New.Start, End: j + h.New.End},
			})
		}
	}
	return hunks
}

// Diff is analysis.Diff, except that tokens which could be matched in two places are matched in the first. So when
// "i < n" becomes "i <= n && n > 0", one hunk adds the whole second condition.
func Diff(before, after []string) []analysis.Hunk {
	hunks := analysis.Diff(before, after)
	for i := 1; i < len(hunks); i++ {
		first, second := &hunks[i-1], &hunks[i]
		if second.Old.Start == second.Old.End {
			matchEarlier(after, &first.New, &second.New)
		} else if second.New.Start == second.New.End {
			matchEarlier(before, &first.Old, &second.Old)
		}
	}
	return slices.DeleteFunc(hunks, func(h analysis.Hunk) bool {
		return h.Old.Start == h.Old.End && h.New.Start == h.New.End
	})
}

// matchEarlier ends the first of two changed spans at the first copy that it holds of the tokens between them.
func matchEarlier(tokens []string, first, second *analysis.Span) {
	between := tokens[first.End:second.Start]
	for at := first.Start; at < first.End; at++ {
		if slices.Equal(tokens[at:at+len(between)], between) {
			first.End, second.Start = at, at+len(between)
			return
		}
	}
}

// linesOf returns each line's items as one text, and where each line starts and the last ends.
func linesOf(items []item) (lines []string, starts []int) {
	for i, it := range items {
		if i == 0 || it.startsLine() || it.text == "" {
			lines, starts = append(lines, ""), append(starts, i)
		}
		lines[len(lines)-1] += it.text + "\x00"
	}
	return lines, append(starts, len(items))
}

func textsOf(items []item) []string {
	texts := make([]string, len(items))
	for i, it := range items {
		texts[i] = it.text
	}
	return texts
}

func (d *difference) step(part int) step { return d.steps[d.parts[part]] }

func (d *difference) weights() []int {
	weights := make([]int, len(d.parts))
	for part := range weights {
		weights[part] = 1
	}
	return weights
}

// size counts a token that takes another's place once.
func (d *difference) size() (size int) {
	for _, hunk := range d.hunks {
		removed, added := 0, 0
		for _, part := range hunk {
			s := d.step(part)
			if s.old != nil && !s.old.comment {
				removed++
			}
			if s.new != nil && !s.new.comment {
				added++
			}
		}
		size += max(removed, added)
	}
	return size
}

// write returns the program with some parts of the change made.
func (d *difference) write(made []bool) string {
	var out strings.Builder
	for _, s := range d.steps {
		chosen := s.old
		if s.part >= 0 && made[s.part] {
			chosen = s.new
		}
		if chosen != nil {
			out.WriteString(chosen.gap)
			out.WriteString(chosen.text)
		}
	}
	return out.String()
}
