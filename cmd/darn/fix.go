package main

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
	"darn/engines/settings"
)

type fixer struct {
	batch
	testFlags
	write     bool
	top, line int
	budget    time.Duration
}

func fixCommand() *cobra.Command {
	f := &fixer{}
	cmd := f.command(&cobra.Command{
		Use:     "fix FILE...",
		Short:   "Repair what stops the build, or else propose patches",
		Example: "  darn fix main.c\n  darn fix --write main.c\n  darn fix --line 12 --top 5 main.c\n  darn fix --tests examples main.c",
	}, output.Report{Command: output.Fix}, f.fix)
	cmd.Flags().BoolVar(&f.write, "write", false, "apply the best candidate, if it is a compile fix or passed the tests")
	f.declare(cmd)
	cmd.Flags().IntVar(&f.top, "top", 3, "show at most `N` candidates")
	cmd.Flags().IntVar(&f.line, "line", 0, "propose patches at line `N`")
	cmd.Flags().DurationVar(&f.budget, "budget", engines.DefaultBudget, "how long to search in each file")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case f.json && f.write:
			return errors.New("choose one of --json and --write")
		case f.top < 1 || f.budget <= 0 || cmd.Flags().Changed("line") && f.line < 1:
			return errors.New("--top, --line and --budget must be above zero")
		}
		return f.read(cmd)
	}
	return cmd
}

func (f *fixer) fix(ctx context.Context, program *engines.Program, report *output.Report) (result status, err error) {
	if f.wanted {
		return f.mend(ctx, program, report)
	}
	repairing := !program.Builds() && f.line == 0
	if reveal := program.Reveal(); repairing && reveal.Compile < settings.Fix || !repairing && reveal.Logic < settings.Fix {
		return f.withheld(ctx, program, report)
	}
	if repairing {
		report.Candidates, err = program.Repairs(ctx, f.top, f.budget)
	} else {
		report.Candidates, err = f.patches(ctx, program)
	}
	switch {
	case errors.Is(err, engines.ErrModelOff) && f.line == 0:
		say("%s: found no compile error or likely mistake, and other patches need the model, which is switched off", report.Path)
		return clean, nil
	case err != nil:
		return failure, err
	case len(report.Candidates) == 0 && repairing:
		say("%s: found no fix for: %s", report.Path, program.Errors()[0].Message)
		return problem, nil
	case len(report.Candidates) == 0:
		say("%s: found no patch", report.Path)
		if f.line == 0 {
			return clean, nil
		}
		return problem, nil
	case f.write:
		return apply(report, repairing)
	}
	f.warnIfMangled(report)
	return clean, nil
}

// withheld says why there is no candidate. The engine would give none anyway.
func (f *fixer) withheld(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	marks, err := program.Marks(ctx)
	what := "patches"
	if !program.Builds() && program.Reveal().Compile < settings.Fix {
		what = "fixes for compile errors"
	}
	say("%s: the course's darn.toml withholds %s; 'darn check' shows what it allows", report.Path, what)
	if !program.Builds() || f.line > 0 || slices.ContainsFunc(marks, func(m engines.Mark) bool { return m.Kind == engines.Suspicious }) {
		return problem, err
	}
	return clean, err
}

func (f *fixer) warnIfMangled(report *output.Report) {
	if f.json && !utf8.ValidString(report.Text) {
		say("%s: it is not UTF-8, and JSON cannot carry its other bytes; --write keeps them", report.Path)
	}
}

// patches puts those that have evidence before the model's guesses. A risk is patched only when its line is named.
func (f *fixer) patches(ctx context.Context, program *engines.Program) ([]engines.Candidate, error) {
	marks, err := program.Marks(ctx)
	if err != nil {
		return nil, err
	}
	if f.line > 0 {
		marks = program.MarksOn(marks, f.line-1)
	} else {
		marks = slices.DeleteFunc(marks, func(m engines.Mark) bool { return m.Kind == engines.Risk })
	}
	patches := engines.PatchesOf(marks)
	if len(patches) >= f.top {
		return patches[:f.top], nil
	}
	guesses, err := withModel(ctx, &f.batch, func() ([]engines.Candidate, error) { return f.guesses(ctx, program) })
	if err != nil && len(patches) == 0 {
		return nil, err
	}
	if err != nil && !errors.Is(err, engines.ErrModelOff) && ctx.Err() == nil {
		f.sayOnce(err.Error())
	}
	patches = program.Distinct(append(patches, guesses...))
	return patches[:min(len(patches), f.top)], nil
}

func (f *fixer) guesses(ctx context.Context, program *engines.Program) ([]engines.Candidate, error) {
	if f.line > 0 {
		return program.Patches(ctx, f.line-1, f.top, f.budget)
	}
	start := time.Now()
	lines, err := program.Lines(ctx)
	if err != nil {
		return nil, err
	}
	return program.PatchesAt(ctx, program.Suspects(lines), f.top, f.budget-time.Since(start))
}

func apply(report *output.Report, checked bool) (status, error) {
	if !checked {
		say("%s: nothing was written, because a patch that only compiles is a guess; apply one yourself if it is right, or give darn tests", report.Path)
		return clean, nil
	}
	best := report.Candidates[0]
	report.Candidates = report.Candidates[:1]
	if err := replaceSource(report.Path, report.Text, best.Edits.Apply(report.Text)); err != nil {
		return failure, err
	}
	if best.Errors > 0 {
		say("%s: written, but it still does not build; run 'darn check' to see why", report.Path)
		return problem, nil
	}
	say("%s: written", report.Path)
	return clean, nil
}
