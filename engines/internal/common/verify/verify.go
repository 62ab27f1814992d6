// Package verify decides whether edits are sound: what errors a program has, and which of them an edit
// would bring. It asks the compiler, or the parser where there is none. It knows nothing of how edits
// are found.
package verify

import (
	"context"
	"regexp"
	"runtime"
	"slices"
	"strings"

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
	// Gap is what the compiler could not check, for want of the project's build.
	Gap compiler.Gap

	path     string
	compiler compiler.Compiler
}

// Examine asks a compiler for a program's errors.
func Examine(ctx context.Context, c compiler.Compiler, path string, file *syntax.File) (*Subject, error) {
	report, err := compiler.Verdict(ctx, c, path, file.Text)
	return &Subject{file, report.Errors, report.Warnings, report.Gap, path, c}, err
}

// Parsed makes a subject when there is no compiler. The errors are only those that the parser is sure of.
func Parsed(file *syntax.File) *Subject { return &Subject{File: file, Errors: compiler.Obvious(file)} }

// Compiled reports whether a compiler has the last word, and not the parser.
func (s *Subject) Compiled() bool { return s.compiler != nil }

// Path returns where the program's file is, or "" if there is no compiler.
func (s *Subject) Path() string { return s.path }

// Variant is a subject with some edits made: the new text, and how its errors differ.
type Variant struct {
	Edits  analysis.Edits
	Text   string
	Errors []compiler.Error // in Text
	// Gone are the subject's errors that have no match in Errors, and New the reverse.
	Gone, New []compiler.Error
	Warnings  []compiler.Warning

	unlinked bool // linking might still find errors
}

// Next makes a variant the subject of further edits.
func (s *Subject) Next(variant Variant) (*Subject, error) {
	file, err := s.File.Language.Parse(variant.Text)
	return &Subject{file, variant.Errors, variant.Warnings, s.Gap, s.path, s.compiler}, err
}

// Screen tries many edits quickly. It does not link, so a variant with no errors needs Confirm.
func (s *Subject) Screen(ctx context.Context, all []analysis.Edits) ([]Variant, error) {
	variants := make([]Variant, len(all))
	texts := make([]string, len(all))
	for i, edits := range all {
		texts[i] = edits.Apply(s.File.Text)
		variants[i] = Variant{Edits: edits, Text: texts[i]}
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
	for i := range variants {
		s.compare(&variants[i], append(found[i].Errors, s.blameOn(variants[i], found[i].Doubtful)...))
		variants[i].Warnings = found[i].Warnings
		variants[i].unlinked = found[i].Unlinked
	}
	return variants, nil
}

// blameOn returns the doubtful errors that count against a variant: one that was certain before its edits, and one
// about a name that they made up. Or else a fix could pass by turning an error into a doubt.
func (s *Subject) blameOn(variant Variant, doubtful []compiler.Error) (blamed []compiler.Error) {
	for _, e := range doubtful {
		origin, written := variant.Edits.Origin(e.At)
		wasCertain := slices.ContainsFunc(s.Errors, func(old compiler.Error) bool {
			return Gist(old) == Gist(e) && s.File.Lines.At(old.At) == s.File.Lines.At(origin)
		})
		name := leadingName.FindString(variant.Text[e.At:])
		isMadeUp := len(s.Errors) > 0 && written && !strings.Contains(s.File.Text, name)
		if wasCertain || isMadeUp {
			blamed = append(blamed, e)
		}
	}
	return blamed
}

// leadingName also matches the whole of a line that starts with "#".
var leadingName = regexp.MustCompile(`^(?:#.*|\w*)`)

// Confirm links each variant that screening left in doubt, and updates it.
func (s *Subject) Confirm(ctx context.Context, variants []Variant) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range variants {
		variant := &variants[i]
		if variant.unlinked {
			group.Go(func() error {
				found, err := s.compiler.Link(ctx, s.path, variant.Text)
				s.compare(variant, found)
				return err
			})
		}
	}
	return group.Wait()
}

// Build tries a few edits in full.
func (s *Subject) Build(ctx context.Context, all []analysis.Edits) ([]Variant, error) {
	variants, err := s.Screen(ctx, all)
	if err != nil {
		return nil, err
	}
	return variants, s.Confirm(ctx, variants)
}

// Harmless reports which edits bring no new error, short of linking.
func (s *Subject) Harmless(ctx context.Context, all []analysis.Edits) ([]bool, error) {
	variants, err := s.Screen(ctx, all)
	harmless := make([]bool, len(variants))
	for i, variant := range variants {
		harmless[i] = len(variant.New) == 0
	}
	return harmless, err
}

// compare matches errors by their message and the line that they started on.
func (s *Subject) compare(variant *Variant, found []compiler.Error) {
	variant.Errors = found
	variant.Gone = slices.Clone(s.Errors)
	variant.New = nil
	for _, e := range found {
		origin, _ := variant.Edits.Origin(e.At)
		same := func(old compiler.Error) bool {
			return Gist(old) == Gist(e) && s.File.Lines.At(old.At) == s.File.Lines.At(origin)
		}
		i := slices.IndexFunc(variant.Gone, func(old compiler.Error) bool { return same(old) && old.At == origin })
		if i < 0 {
			i = slices.IndexFunc(variant.Gone, same)
		}
		if i < 0 {
			variant.New = append(variant.New, e)
		} else {
			variant.Gone = slices.Delete(variant.Gone, i, i+1)
		}
	}
}

var incidental = regexp.MustCompile(`(?:;? did you mean|; location:| \(detected at| on line \d| before ).*`)

// Gist returns a message without the parts that an edit elsewhere can change.
func Gist(e compiler.Error) string { return incidental.ReplaceAllString(e.Message, "") }
