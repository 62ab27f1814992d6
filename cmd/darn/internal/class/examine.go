package class

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis/compiler"
	"darn/engines"
	"darn/engines/settings"
)

// Examiner says how to go through submissions.
type Examiner struct {
	Engine  *engines.Engine
	Request settings.Request // its Config must be set
	Budget  time.Duration    // for one file's repair
	Read    func(path string) (string, error)
}

// Examine shares the submissions among the cores. A file that cannot be done costs only its own entry.
func (e Examiner) Examine(ctx context.Context, submissions []Submission, progress func(done int)) (*Report, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	entries := make([][]*Entry, len(submissions))
	var done atomic.Int64
	progress(0)
	for i, s := range submissions {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			entries[i], err = e.submission(ctx, s)
			progress(int(done.Add(1)))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	r := &Report{Submissions: len(submissions), Entries: slices.Concat(entries...)}
	for i, entry := range r.Entries {
		entry.Number = i + 1
		if entry.note != "" && !slices.Contains(r.Notes, entry.note) {
			r.Notes = append(r.Notes, entry.note)
		}
	}
	return r, nil
}

func (e Examiner) submission(ctx context.Context, s Submission) ([]*Entry, error) {
	stage, err := newStage(s)
	if err != nil {
		return nil, err
	}
	defer stage.close()
	copyIn := func(path string) (source engines.Source, err error) {
		source.Text, err = e.Read(filepath.Join(s.root, path))
		if err == nil {
			source.Path, err = stage.add(path, source.Text)
		}
		source.Request = e.Request
		return source, err
	}
	for _, path := range s.support {
		_, _ = copyIn(path) // if a header cannot be copied, the compiler reports it as missing
	}
	entries, sources := make([]*Entry, len(s.files)), make([]engines.Source, len(s.files))
	for i, f := range s.files {
		entries[i] = &Entry{Submission: s.Name, Path: filepath.ToSlash(f.path), Trouble: f.trouble}
		if f.trouble == nil {
			sources[i], entries[i].Trouble = copyIn(f.path)
		}
	}
	for i, entry := range entries {
		if entry.Trouble != nil {
			continue
		}
		program, err := e.Engine.Open(ctx, sources[i])
		if err != nil {
			entry.Trouble = err
			continue
		}
		if program.SettingsTrouble != nil { // the settings are the course's, so every file would fail alike
			return nil, program.SettingsTrouble
		}
		entry.Trouble = e.fill(ctx, entry, program, sources[i].Text, stage)
	}
	return entries, ctx.Err()
}

func (e Examiner) fill(ctx context.Context, entry *Entry, program *engines.Program, text string, stage *stage) error {
	entry.Language = program.Language
	reveal := program.Reveal()
	entry.Withheld = reveal.Compile == settings.Off || program.Builds() && reveal.Logic == settings.Off
	if missing, ok := errors.AsType[*compiler.MissingError](program.CompilerTrouble); ok {
		entry.note = missing.Error() + ". Those files have only what darn's parser is sure of"
	} else if program.CompilerTrouble != nil {
		return program.CompilerTrouble
	}
	page := newExcerpter(text)
	for _, f := range program.Explain(ctx) {
		entry.Items = append(entry.Items, page.item(entry, stage.screen(f), nil))
	}
	repairs, err := program.Repairs(ctx, 1, e.Budget)
	if err != nil {
		return err
	}
	entry.Repair = page.fix(repairs)
	marks, err := program.Marks(ctx)
	for _, m := range marks {
		entry.Items = append(entry.Items, page.item(entry, m.Finding, m.Patches))
	}
	return err
}
