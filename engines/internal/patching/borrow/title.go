package borrow

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// titleOf says what edits do. It quotes a few short changes, and otherwise names the lines.
func titleOf(file *syntax.File, edits analysis.Edits) string {
	const mostQuoted, longest = 3, 120
	patched, err := file.Language.Parse(edits.Apply(file.Text))
	if err != nil {
		return "Change several lines"
	}
	var quoted []string
	var changed, removed []int
	added, indented := 0, 0
	for _, h := range analysis.Diff(codeOf(file), codeOf(patched)) {
		old, fresh := file.Code[h.Old.Start:h.Old.End], patched.Code[h.New.Start:h.New.End]
		for i, line := range old {
			if i < len(fresh) {
				changed = append(changed, line.Number+1)
				quoted = append(quoted, fmt.Sprintf("change line %d to %s", line.Number+1, quote(patched, fresh[i])))
			} else {
				removed = append(removed, line.Number+1)
				quoted = append(quoted, "remove "+quote(file, line))
			}
		}
		for _, line := range fresh[min(len(old), len(fresh)):] {
			added++
			quoted = append(quoted, "add "+quote(patched, line))
		}
	}
	if len(quoted) == 0 || file.Language.Offside {
		indented = reindented(file, patched)
	}
	if indented > 0 {
		quoted = append(quoted, "change the indentation of "+count(indented))
	}
	if title := sentence(quoted); len(quoted) == 1 || len(quoted) <= mostQuoted && len(title) <= longest {
		return title
	}
	var parts []string
	if len(changed) > 0 {
		parts = append(parts, "change "+naming(changed))
	}
	if added > 0 {
		parts = append(parts, "add "+count(added))
	}
	if len(removed) > 0 {
		parts = append(parts, "remove "+naming(removed))
	}
	if indented > 0 {
		parts = append(parts, quoted[len(quoted)-1])
	}
	return sentence(parts)
}

func codeOf(file *syntax.File) (lines []string) {
	for _, line := range file.Code {
		lines = append(lines, strings.Join(syntax.Texts(line.Tokens), " "))
	}
	return lines
}

// reindented counts the lines that differ only in their depth.
func reindented(before, after *syntax.File) (n int) {
	i, j := 0, 0
	end := analysis.Hunk{Old: analysis.Span{Start: len(before.Code)}}
	for _, h := range append(analysis.Diff(codeOf(before), codeOf(after)), end) {
		for ; i < h.Old.Start; i, j = i+1, j+1 {
			if before.Code[i].Depth != after.Code[j].Depth {
				n++
			}
		}
		i, j = h.Old.End, h.New.End
	}
	return n
}

func quote(file *syntax.File, line syntax.Line) string {
	span := line.Span()
	text := []rune(strings.Join(strings.Fields(file.Text[span.Start:span.End]), " "))
	if len(text) > rewrite.MaxQuote {
		text = append(text[:rewrite.MaxQuote-1], '…')
	}
	return "'" + string(text) + "'"
}

func count(lines int) string {
	if lines == 1 {
		return "1 line"
	}
	return fmt.Sprint(lines, " lines")
}

// naming lists a few lines by their numbers, and counts more.
func naming(lines []int) string {
	const most = 4
	if len(lines) > most {
		return count(len(lines))
	}
	if len(lines) == 1 {
		return fmt.Sprint("line ", lines[0])
	}
	var numbers []string
	for _, n := range lines {
		numbers = append(numbers, fmt.Sprint(n))
	}
	return "lines " + listed(numbers, " and ")
}

func listed(items []string, beforeLast string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + beforeLast + items[last]
}

func sentence(clauses []string) string {
	if len(clauses) == 0 {
		return "Change the layout"
	}
	text := listed(slices.Compact(slices.Clone(clauses)), ", and ")
	return strings.ToUpper(text[:1]) + text[1:]
}
