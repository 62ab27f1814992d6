package testrun

import (
	"context"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// A program's frame is all of it but the insides of its functions. Candidates that change the frame in the same way
// cannot share a build with the program, but can with each other.

// framed is a version of the program, and the insides of its outermost functions.
type framed struct {
	file    *syntax.File
	insides []analysis.Span
}

func frameOf(file *syntax.File) (framed, error) {
	f := framed{file: file}
	root, err := file.Tree()
	for function := range root.All("function") {
		if body := function.Get("body"); body != nil && function.Within("function") == nil && body.End-body.Start > 1 {
			f.insides = append(f.insides, analysis.Span{Start: body.Start + 1, End: body.End - 1})
		}
	}
	return f, err
}

// key is equal for versions that have the same frame.
func (f framed) key() string {
	var blanks analysis.Edits
	for _, inside := range f.insides {
		blanks = append(blanks, analysis.Edit{Span: inside, Text: "\x00"})
	}
	return blanks.Apply(f.file.Text)
}

// keptBy reports whether edits leave the frame as it is.
func (f framed) keptBy(edits analysis.Edits) bool {
	return !slices.ContainsFunc(edits, func(e analysis.Edit) bool {
		holds := func(s analysis.Span) bool { return s.Start <= e.Start && e.End <= s.End }
		return !slices.ContainsFunc(f.insides, holds)
	})
}

// editsTo returns the edits that give another version with the same frame. There is always at least one.
func (f framed) editsTo(other framed) (edits analysis.Edits) {
	for i, inside := range f.insides {
		text := other.file.Text[other.insides[i].Start:other.insides[i].End]
		if text != f.file.Text[inside.Start:inside.End] {
			edits = append(edits, analysis.Edit{Span: inside, Text: text})
		}
	}
	if edits == nil {
		at := f.insides[0].Start
		return analysis.Edits{{Span: analysis.Span{Start: at, End: at}, Text: " "}}
	}
	return edits
}

// TryRewrites is Try for candidates of which many may add a function, an import or a global variable, or change a
// function's parameters. Those that do so alike share a build.
func (s *Suite) TryRewrites(ctx context.Context, candidates []analysis.Edits) ([]Verdict, error) {
	if s.runner.Chooser == nil || s.isCommand {
		return s.Try(ctx, candidates, false)
	}
	verdicts := make([]Verdict, len(candidates))
	own, err := frameOf(s.file)
	if err != nil {
		return verdicts, err
	}
	versions, groups := make([]framed, len(candidates)), map[string][]int{}
	var plain []int
	for i, edits := range candidates {
		if !s.Allows(edits) {
			continue
		}
		if !own.keptBy(edits) {
			versions[i] = s.framedAfter(edits)
		}
		if len(versions[i].insides) == 0 {
			plain = append(plain, i)
		} else {
			groups[versions[i].key()] = append(groups[versions[i].key()], i)
		}
	}
	try := func(group []int, editsOf func(int) analysis.Edits) error {
		batch := make([]analysis.Edits, len(group))
		for j, i := range group {
			batch[j] = editsOf(i)
		}
		found, err := s.Try(ctx, batch, false)
		for j, i := range group {
			verdicts[i] = found[j]
		}
		return err
	}
	for _, group := range groups {
		if len(group) <= workers() { // each worker would build one in any case
			plain = append(plain, group...)
			continue
		}
		base := versions[group[0]]
		restore := s.standIn(base.file)
		err := try(group, func(i int) analysis.Edits { return base.editsTo(versions[i]) })
		restore()
		if err != nil {
			return verdicts, err
		}
	}
	return verdicts, try(plain, func(i int) analysis.Edits { return candidates[i] })
}

// framedAfter returns the version that edits give. If that does not parse, it has no insides.
func (s *Suite) framedAfter(edits analysis.Edits) framed {
	file, err := s.file.Language.Parse(edits.Apply(s.file.Text))
	if err != nil || strings.Contains(file.Text, "\x00") {
		return framed{}
	}
	f, _ := frameOf(file)
	return f
}

// standIn makes edits refer to another version of the program, until it is undone. No guard watches them,
// and none is kept as a dissenter.
func (s *Suite) standIn(file *syntax.File) (undo func()) {
	own, bodies, guard, dissent := s.file, s.bodies, s.guard, s.dissent
	s.file, s.bodies, s.guard, s.dissent = file, nil, nil, nil
	return func() { s.file, s.bodies, s.guard, s.dissent = own, bodies, guard, dissent }
}
