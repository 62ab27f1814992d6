package engines

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/coursefixer"
	"darn/engines/internal/languages"
	"darn/engines/internal/refit"
	"darn/engines/settings"
)

const maxFixerBytes = 16 << 20

type loadedFixer struct {
	*coursefixer.Fixer
	stamp string // its file's time and size
}

// courseModel returns what a course's fixer has for a language, or nil. The file is read again when it changes.
func (e *Engine) courseModel(path, language string) (*coursefixer.Model, error) {
	if path == "" {
		return nil, nil
	}
	fixer, err := e.fixer(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read it (%w)", cause.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("the fixer that darn.toml names, %s: %w", path, err)
	}
	if model, ok := fixer.Languages[language]; ok {
		return &model, nil
	}
	return nil, nil
}

func (e *Engine) fixer(path string) (*coursefixer.Fixer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFixerBytes {
		return nil, errors.New("it must be an ordinary file of at most 16 MiB")
	}
	stamp := fmt.Sprint(info.ModTime(), info.Size())
	if known, ok := e.fixers.Load(path); ok && known.(loadedFixer).stamp == stamp {
		return known.(loadedFixer).Fixer, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	fixer, err := coursefixer.Load(data)
	if err == nil {
		e.fixers.Store(path, loadedFixer{fixer, stamp})
	}
	return fixer, err
}

type (
	// Pair is a program that does not build, and what its author made of it.
	Pair = refit.Pair
	// Refitted is a course's own compile fixer, with how it did on pairs that were held out.
	Refitted = refit.Result
)

// Refit fits a compile fixer to a course's pairs, which it compiles as request.Config says.
func (e *Engine) Refit(
	ctx context.Context, pairs []Pair, request settings.Request, progress func(step string, done, total int),
) (Refitted, error) {
	compilers := map[*syntax.Language]compiler.Compiler{}
	skipped := map[string]string{}
	var readable []Pair
	for _, p := range pairs {
		language, err := Source{Path: p.Name, Language: p.Language, Text: p.Broken}.language()
		if err == nil {
			_, err = Source{Language: language.Name, Text: p.Fixed}.language()
		}
		if err != nil {
			skipped[p.Name] = err.Error()
			continue
		}
		p.Language = language.Name
		readable = append(readable, p)
		if compilers[language] != nil {
			continue
		}
		s, err := settings.For("", language.Name, request)
		if err == nil && s.Untrusted != "" {
			err = fmt.Errorf("the pairs need the course's own compiler and flags; "+
				"pass --trust, or run 'darn trust' on %s", s.Untrusted)
		}
		if err == nil {
			compilers[language], err = e.compiler(ctx, language, optionsOf(s))
		}
		if err != nil {
			return Refitted{}, err
		}
	}
	job := refit.Job{
		Languages: func(l *syntax.Language) *compilefix.Language { return languages.Of(l).Fixes },
		Compilers: compilers, Skipped: skipped, Progress: progress,
	}
	return job.Run(ctx, readable)
}
