package change

import (
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// SingleLine returns the difference between two programs, if it is one line that is replaced, added or removed.
// Only such a fix can become a rule. Indentation makes no difference.
func SingleLine(before, after *syntax.File) (analysis.Hunk, bool) {
	hunks := analysis.Diff(Texts(before), Texts(after))
	if len(hunks) != 1 || !OneLine(hunks[0]) {
		return analysis.Hunk{}, false
	}
	return hunks[0], true
}

// LineAt returns the index in file.Code of the line that holds an offset. For an offset outside the code it returns
// the next line, or else the last.
func LineAt(file *syntax.File, offset int) int {
	return min(file.CodeFrom(file.Lines.At(offset)), len(file.Code)-1)
}

// Repeated reports whether a fix's steps all replace the same tokens in the same way, as when one slip is made all
// along a line. A rule keeps only one such step. There must be at least one.
func Repeated[Step any](steps []Step, tokens func(Step) (deleted, inserted []string)) bool {
	firstDeleted, firstInserted := tokens(steps[0])
	return len(firstDeleted) > 0 && !slices.ContainsFunc(steps, func(s Step) bool {
		deleted, inserted := tokens(s)
		return !slices.Equal(deleted, firstDeleted) || !slices.Equal(inserted, firstInserted)
	})
}
