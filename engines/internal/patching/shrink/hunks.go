package shrink

import (
	"slices"

	"darn/analysis"
)

// hunksOf compares whole lines first, and then the tokens of each two lines that are alike. So no part of the change
// splices one line into another.
func hunksOf(old, fresh []item) (hunks []analysis.Hunk) {
	oldLines, oldStarts := linesOf(old)
	freshLines, freshStarts := linesOf(fresh)
	oldLine := func(n int) []string { return textsOf(old[oldStarts[n]:oldStarts[n+1]]) }
	freshLine := func(n int) []string { return textsOf(fresh[freshStarts[n]:freshStarts[n+1]]) }
	for _, lines := range analysis.Diff(oldLines, freshLines) {
		i, j := lines.Old.Start, lines.New.Start
		end := [2]int{lines.Old.End, lines.New.End}
		for _, pair := range append(pairLines(lines, oldLine, freshLine), end) {
			if i < pair[0] || j < pair[1] {
				before := analysis.Span{Start: oldStarts[i], End: oldStarts[pair[0]]}
				after := analysis.Span{Start: freshStarts[j], End: freshStarts[pair[1]]}
				hunks = append(hunks, analysis.Hunk{Old: before, New: after})
				markAlone(old, oldStarts, i, pair[0])
				markAlone(fresh, freshStarts, j, pair[1])
			}
			if pair == end {
				break
			}
			for _, h := range Diff(oldLine(pair[0]), freshLine(pair[1])) {
				h.Old, h.New = moved(h.Old, oldStarts[pair[0]]), moved(h.New, freshStarts[pair[1]])
				hunks = append(hunks, h)
			}
			i, j = pair[0]+1, pair[1]+1
		}
	}
	return hunks
}

func moved(s analysis.Span, by int) analysis.Span {
	return analysis.Span{Start: s.Start + by, End: s.End + by}
}

func markAlone(items []item, starts []int, first, end int) {
	for line := first; line < end; line++ {
		for i := starts[line]; i < starts[line+1]; i++ {
			items[i].alone = line + 1
		}
	}
}

// pairLines pairs a hunk's old and new lines, in order, so that they have the most tokens in common. Two lines are
// alike if they start with the same token, or if most of the shorter one is in the longer.
func pairLines(h analysis.Hunk, old, fresh func(int) []string) [][2]int {
	const mostPairs = 2500
	rows, columns := h.Old.End-h.Old.Start, h.New.End-h.New.Start
	if rows*columns > mostPairs {
		return nil
	}
	type pairing struct {
		shared int
		pairs  [][2]int
	}
	above := make([]pairing, columns+1)
	for i := h.Old.Start; i < h.Old.End; i++ {
		row, before := make([]pairing, columns+1), old(i)
		for j := range columns {
			after, shared := fresh(h.New.Start+j), len(before)
			for _, changed := range analysis.Diff(before, after) {
				shared -= changed.Old.End - changed.Old.Start
			}
			row[j+1] = above[j+1]
			if row[j].shared > row[j+1].shared {
				row[j+1] = row[j]
			}
			alike := before[0] == after[0] || 2*shared > min(len(before), len(after))
			if alike && above[j].shared+shared > row[j+1].shared {
				pairs := append(slices.Clone(above[j].pairs), [2]int{i, h.New.Start + j})
				row[j+1] = pairing{above[j].shared + shared, pairs}
			}
		}
		above = row
	}
	return above[columns].pairs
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
