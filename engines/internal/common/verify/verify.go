// Package verify decides whether edits are sound: what errors a program has, and which of them an edit
// would bring. It asks the compiler, or the parser where there is none. It knows nothing of how edits
// are found.
package verify

import (
	"context"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// Subject is one version of a program, with its errors.
type Subject struct {
	File     *syntax.File
	Errors   []compiler.Error
	Warnings []compiler.Warning

	path     string
	compiler compiler.Compiler
}

// Examine asks a compiler for a program's errors.
func Examine(ctx context.Context, c compiler.Compiler, path string, file *syntax.File) (*Subject, error) {
	report, err := compiler.Verdict(ctx, c, path, file.Text)
	return &Subject{file, report.Errors, report.Warnings, path, c}, err
}

// Parsed is for when there is no compiler. The errors are only those that the parser is sure of.
func Parsed(file *syntax.File) *Subject { return &Subject{File: file, Errors: compiler.Obvious(file)} }

// Compiled reports whether a compiler has the last word, and not the parser.
func (s *Subject) Compiled() bool { return s.compiler != nil }

// Trial is what came of trying some edits on a subject: the new text, and how its errors differ.
type Trial struct {
	Edits  analysis.Edits
	Text   string
	Errors []compiler.Error // in Text
	// Gone are the subject's errors that have no match in Errors, and New the reverse.
	Gone, New []compiler.Error
	Warnings  []compiler.Warning

	unlinked bool
}

// Next returns the program that a trial leaves.
func (s *Subject) Next(trial Trial) (*Subject, error) {
	file, err := s.File.Language.Parse(trial.Text)
	return &Subject{file, trial.Errors, trial.Warnings, s.path, s.compiler}, err
}

// Screen tries many edits quickly. It does not link, so a trial with no errors needs Confirm.
func (s *Subject) Screen(ctx context.Context, all []analysis.Edits) ([]Trial, error) {
	trials, texts := make([]Trial, len(all)), make([]string, len(all))
	for i, edits := range all {
		texts[i] = edits.Apply(s.File.Text)
		trials[i] = Trial{Edits: edits, Text: texts[i]}
	}
	var found []compiler.Report
	var err error
	if s.Compiled() {
		found, err = s.compiler.Check(ctx, s.path, texts)
	} else {
		found, err = s.reparse(ctx, texts)
	}
	if err != nil {
		return nil, err
	}
	for i := range trials {
		s.compare(&trials[i], found[i].Errors)
		trials[i].Warnings, trials[i].unlinked = found[i].Warnings, found[i].Unlinked
	}
	return trials, nil
}

// Confirm links each trial that screening left in doubt, and updates it.
func (s *Subject) Confirm(ctx context.Context, trials []Trial) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trials {
		if trial := &trials[i]; trial.unlinked {
			group.Go(func() error {
				found, err := s.compiler.Link(ctx, s.path, trial.Text)
				s.compare(trial, found)
				return err
			})
		}
	}
	return group.Wait()
}

// Build tries a few edits in full.
func (s *Subject) Build(ctx context.Context, all []analysis.Edits) ([]Trial, error) {
	trials, err := s.Screen(ctx, all)
	if err != nil {
		return nil, err
	}
	return trials, s.Confirm(ctx, trials)
}

// Harmless reports which edits bring no new error, short of linking.
func (s *Subject) Harmless(ctx context.Context, all []analysis.Edits) ([]bool, error) {
	trials, err := s.Screen(ctx, all)
	harmless := make([]bool, len(trials))
	for i, trial := range trials {
		harmless[i] = len(trial.New) == 0
	}
	return harmless, err
}

// compare matches errors by their message and the line that they started on.
func (s *Subject) compare(trial *Trial, found []compiler.Error) {
	trial.Errors, trial.Gone, trial.New = found, slices.Clone(s.Errors), nil
	for _, e := range found {
		origin, _ := trial.Edits.Origin(e.At)
		same := func(old compiler.Error) bool {
			return Gist(old) == Gist(e) && s.File.Lines.At(old.At) == s.File.Lines.At(origin)
		}
		i := slices.IndexFunc(trial.Gone, func(old compiler.Error) bool { return same(old) && old.At == origin })
		if i < 0 {
			i = slices.IndexFunc(trial.Gone, same)
		}
		if i < 0 {
			trial.New = append(trial.New, e)
		} else {
			trial.Gone = slices.Delete(trial.Gone, i, i+1)
		}
	}
}

var incidental = regexp.MustCompile(`(?:;? did you mean|; location:| \(detected at| on line \d| before ).*`)

// Gist returns a message without the parts that an edit elsewhere can change.
func Gist(e compiler.Error) string { return incidental.ReplaceAllString(e.Message, "") }
