package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"darn/analysis"
	"darn/cmd/darn/internal/output"
	"darn/cmd/darn/internal/scope"
	"darn/engines"
)

// This file narrows a check to what has changed since a revision.

// changedFiles keeps the files that differ from the revision, and remembers what they were.
func (b *checker) changedFiles(ctx context.Context, named string, paths []string) ([]string, error) {
	if info, err := os.Stat(named); err != nil || !info.IsDir() {
		named = filepath.Dir(named)
	}
	revision, err := scope.FindRevision(ctx, named, b.revision)
	if err == nil {
		b.before, err = revision.Texts(ctx, paths)
	}
	if err != nil {
		return nil, fmt.Errorf("--diff: %w", err)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		text, err := readSource(path)
		return err == nil && len(scope.ChangedLines(b.before[path], text)) == 0
	})
	if len(paths) == 0 {
		say("no source file has changed since %s", b.revision)
	}
	return paths, nil
}

// onChangedLines keeps the findings on lines that have changed, and any error that the change has caused elsewhere.
func (b *checker) onChangedLines(ctx context.Context, report *output.Report) []engines.Finding {
	changed := scope.ChangedLines(b.before[report.Path], report.Text)
	lines := analysis.NewLines(report.Text)
	isUnchanged := func(f engines.Finding) bool {
		first, last := lines.At(f.Span.Start), lines.At(max(f.Span.Start, f.Span.End-1))
		return !slices.ContainsFunc(changed, func(s analysis.Span) bool { return s.Start <= last && first < s.End })
	}
	isErrorElsewhere := func(f engines.Finding) bool { return f.Kind == engines.Compile && isUnchanged(f) }
	var old []string
	if slices.ContainsFunc(report.Findings, isErrorElsewhere) {
		old = b.errorsBefore(ctx, report.Path)
	}
	hasOldError := false
	kept := slices.DeleteFunc(report.Findings, func(f engines.Finding) bool {
		if isErrorElsewhere(f) {
			isOld := slices.Contains(old, errorKey(f, lines))
			hasOldError = hasOldError || isOld
			return isOld
		}
		return f.Kind != engines.Runtime && isUnchanged(f)
	})
	if hasOldError {
		say("%s already had an error in %s, which may hide mistakes in its changed lines; check it without --diff",
			report.Path, b.revision)
	}
	return kept
}

// errorsBefore returns the keys of the errors that a file had in the revision.
func (b *checker) errorsBefore(ctx context.Context, path string) (keys []string) {
	program, err := b.engine.Open(ctx, engines.Source{Path: path, Text: b.before[path], Request: b.request})
	if err != nil {
		return nil // so every error counts as new
	}
	lines := analysis.NewLines(b.before[path])
	for _, f := range program.Errors() {
		keys = append(keys, errorKey(f, lines))
	}
	return keys
}

// errorKey identifies an error wherever its line has moved to.
func errorKey(f engines.Finding, lines analysis.Lines) string {
	return f.Message + "\n" + lines.Text(lines.At(f.Span.Start))
}
