package lab

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/languages"
)

// Checks prints, for each check, on how many programs of some sets of bugs it marks a line that the fix
// changed, and on how many fixed programs it marks anything. It writes those false marks to falseMarks.
func Checks(ctx context.Context, sets []string, out, falseMarks io.Writer) error {
	c, err := compiler.Find(ctx, syntax.Named(courseLanguage), compiler.Options{Flags: courseFlags})
	if err != nil {
		return err
	}
	var rows []row
	for _, set := range sets {
		rows, err = appendRows(rows, set)
		if err != nil {
			return err
		}
	}
	tallies := map[string][2]int{}
	for _, r := range rows {
		p, err := r.parse()
		if err != nil {
			return err
		}
		for side, file := range []*syntax.File{p.before, p.after} {
			found, err := marksIn(ctx, c, file)
			if err != nil {
				return err
			}
			codes := map[string]bool{}
			for _, f := range found {
				line := file.Lines.At(f.Span.Start)
				if file == p.after {
					fmt.Fprintf(falseMarks, "%s: %s\t%s\n", f.Code, strings.TrimSpace(file.Lines.Text(line)), f.Message)
				}
				if file == p.after || p.changes(file.CodeFrom(line)) {
					codes[f.Code] = true
					codes["(any)"] = true
				}
			}
			for code := range codes {
				tally := tallies[code]
				tally[side]++
				tallies[code] = tally
			}
		}
	}
	fmt.Fprintf(out, "%d bugs\n\n| Check | Found | False |\n|---|--:|--:|\n", len(rows))
	for _, code := range slices.Sorted(maps.Keys(tallies)) {
		fmt.Fprintf(out, "| %s | %d | %d |\n", code, tallies[code][0], tallies[code][1])
	}
	return nil
}

// marksIn asks the compiler for warnings if a check reads them. It does not compile the patches, so it finds a
// few more than darn shows.
func marksIn(ctx context.Context, c compiler.Compiler, file *syntax.File) ([]checks.Finding, error) {
	language := languages.Of(file.Language).Checks
	var warnings []compiler.Warning
	if language.NeedsWarnings() {
		reports, err := c.Check(ctx, "", []string{file.Text})
		if err != nil {
			return nil, err
		}
		warnings = reports[0].Warnings
	}
	found, err := checks.Find(language, file, warnings)
	return slices.DeleteFunc(found, func(f checks.Finding) bool { return f.Risk }), err
}

// changes reports whether the fix changes a line of code, or adds one just above it.
func (p pair) changes(line int) bool {
	for _, h := range p.hunks {
		if h.Old.Start <= line && line < max(h.Old.End, h.Old.Start+1) {
			return true
		}
	}
	return false
}
