// Package refit learns a course's own fixer from its pairs of broken and fixed programs, and measures what that
// gains. It does not know where the pairs come from, or where the result is kept.
//
// It stands outside compilefix because released names of package engines are aliases of its types. To a program that
// checks the API, a type that moves is a different type.
package refit

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/coursefixer"
)

const (
	minPairs = 10
	// maxChanges bounds the compiles for one pair. A fix with more is mostly new work.
	maxChanges = 12
)

// Pair is a program that does not build, and what its author made of it.
type Pair struct {
	Name, Language string
	Group          string // pairs that share one are never on both sides of the split
	Broken, Fixed  string
}

// Result is what came of a refit.
type Result struct {
	Fixer   []byte            // in its stored form
	Rules   []string          // in words, the commonest of each language first
	Used    int               // pairs
	Skipped map[string]string // why, by the pair's name
	// Before and After are of the pairs that were held out, with a fixer that was fitted to the others.
	Before, After Score
}

// Job says how to refit.
type Job struct {
	Languages func(*syntax.Language) *compilefix.Language
	Compilers map[*syntax.Language]compiler.Compiler
	Skipped   map[string]string // pairs that the caller has set aside already; Run adds to it
	Progress  func(step string, done, total int)
}

// example is a pair that can be learned from.
type example struct {
	group  string
	broken *verify.Subject
	fixed  *syntax.File
	parts  []*verify.Subject  // the fixed program with one change undone, where that breaks the build
	missed []coursefixer.Rule // those of its changes that darn's own sources do not propose
}

// Run measures a refit on held-out pairs, and then fits the fixer to them all.
func (j Job) Run(ctx context.Context, pairs []Pair) (r Result, err error) {
	examples := make([]*example, len(pairs))
	why := make([]string, len(pairs))
	err = j.each(ctx, "compiling the pairs", len(pairs), func(ctx context.Context, i int) (err error) {
		examples[i], why[i], err = j.study(ctx, pairs[i])
		return err
	})
	if err != nil {
		return r, err
	}
	r.Skipped = j.Skipped
	for i, p := range pairs {
		if why[i] != "" {
			r.Skipped[p.Name] = why[i]
		}
	}
	examples = slices.DeleteFunc(examples, func(e *example) bool { return e == nil })
	r.Used = len(examples)
	if r.Used < minPairs {
		return r, fmt.Errorf("%d pairs can be used, and a refit needs %d", r.Used, minPairs)
	}
	fitted, held := split(examples)
	trial, err := j.fit(ctx, "fitting a trial", fitted)
	if err != nil {
		return r, err
	}
	r.Before, r.After, err = j.measure(ctx, trial, held)
	if err != nil {
		return r, err
	}
	fixer, err := j.fit(ctx, "fitting to every pair", examples)
	if err != nil {
		return r, err
	}
	for _, name := range syntax.Names() {
		for _, rule := range fixer.Languages[name].Rules {
			r.Rules = append(r.Rules, fmt.Sprintf("%s (%d programs)", rule, rule.Programs))
		}
	}
	r.Fixer, err = fixer.Encode()
	return r, err
}

// each shares n pieces of work among the cores.
func (j Job) each(ctx context.Context, step string, n int, work func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var done atomic.Int64
	for i := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer func() { j.Progress(step, int(done.Add(1)), n) }()
			return work(ctx, i)
		})
	}
	return group.Wait()
}

// study returns an example, or why the pair gives none.
func (j Job) study(ctx context.Context, p Pair) (e *example, why string, err error) {
	language := syntax.Named(p.Language)
	examine := func(text string) (*verify.Subject, error) {
		file, err := language.Parse(text)
		if err != nil {
			return nil, err
		}
		return verify.Examine(ctx, j.Compilers[language], "", file)
	}
	fixed, err := examine(p.Fixed)
	if err != nil {
		return nil, err.Error(), ctx.Err()
	} else if len(fixed.Errors) > 0 {
		return nil, "the fixed program does not build: " + fixed.Errors[0].Message, nil
	}
	broken, err := examine(p.Broken)
	if err != nil {
		return nil, err.Error(), ctx.Err()
	} else if len(broken.Errors) == 0 || len(broken.File.Code) == 0 {
		return nil, "the broken program builds", nil
	}
	repairer, err := compilefix.For(j.Languages(language))
	if err != nil {
		return nil, "", err
	}
	e = &example{group: p.Group, broken: broken, fixed: fixed.File}
	texts := change.Separate(broken.File, fixed.File)
	for _, text := range texts[:min(len(texts), maxChanges)] {
		part := broken
		if len(texts) > 1 {
			part, err = examine(text)
			if err != nil {
				return nil, err.Error(), ctx.Err()
			}
		}
		if len(part.Errors) == 0 || len(part.File.Code) == 0 {
			continue
		}
		e.parts = append(e.parts, part)
		if rule, ok := coursefixer.Mine(part.File, e.fixed, part.Errors[0].At); ok {
			options := repairer.CourseOptions(part.File, part.Errors, e.fixed, nil)
			if options[len(options)-1].Right {
				e.missed = append(e.missed, rule)
			}
		}
	}
	return e, "", nil
}

func (j Job) fit(ctx context.Context, step string, all []*example) (*coursefixer.Fixer, error) {
	fixer := &coursefixer.Fixer{Version: coursefixer.Version, Languages: map[string]coursefixer.Model{}}
	for _, name := range syntax.Names() {
		language := syntax.Named(name)
		examples := slices.DeleteFunc(slices.Clone(all), func(e *example) bool { return e.fixed.Language != language })
		if len(examples) == 0 {
			continue
		}
		var missed [][]coursefixer.Rule
		for _, e := range examples {
			missed = append(missed, e.missed)
		}
		repairer, err := compilefix.For(j.Languages(language))
		if err != nil {
			return nil, err
		}
		rules := coursefixer.Common(missed)
		options := make([][][]coursefixer.Option, len(examples)) // by example, and then by its part
		err = j.each(ctx, step, len(examples), func(_ context.Context, i int) error {
			e := examples[i]
			for _, part := range e.parts {
				options[i] = append(options[i], repairer.CourseOptions(part.File, part.Errors, e.fixed, rules))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		fixer.Languages[name] = coursefixer.Model{Rules: rules, Weights: coursefixer.Fit(options)}
	}
	return fixer, nil
}
