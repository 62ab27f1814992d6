package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
	"darn/engines/settings"
)

type checker struct {
	batch
	testFlags
}

func checkCommand() *cobra.Command {
	b := &checker{}
	cmd := &cobra.Command{
		Use:     "check FILE...",
		Short:   "Report compile errors, or else likely mistakes, unsafe code and the lines most likely to hold a bug",
		Example: "  darn check main.c\n  darn check --json --no-model *.c\n  darn check --tests examples main.c\n  darn check --sarif --no-model src/*.c > darn.sarif",
	}
	b.declare(cmd)
	cmd.Flags().BoolVar(&b.sarif, "sarif", false, "print one SARIF 2.1.0 log for all the files")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if b.json && b.sarif {
			return errors.New("choose one of --json and --sarif")
		}
		return b.read(cmd)
	}
	return b.command(cmd, output.Report{Command: output.Check}, b.check)
}

func (b *checker) check(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	marks, err := program.Marks(ctx)
	if err != nil {
		return failure, err
	}
	report.Findings = program.Errors()
	if program.Reveal().Compile == settings.Off {
		b.sayOnce("the course's darn.toml hides compile errors; your compiler will show any")
	}
	hinted := program.Builds() && !program.Long() && !program.Hidden.Hints
	for _, m := range marks {
		report.Findings = append(report.Findings, m.Finding)
	}
	result := clean
	if slices.ContainsFunc(report.Findings, func(f engines.Finding) bool { return f.Kind != engines.Risk }) {
		result = problem
	}
	if b.wanted && !program.Builds() { // so no test can pass, even if no error is shown
		result = problem
	} else if b.wanted {
		b.warnIfUnconfined()
		if report.Trial, err = program.Test(ctx, b.tests, engines.DefaultBudget); err != nil {
			return failure, err
		}
		if hinted = hinted && len(report.Trial.Failures()) > 0; len(report.Trial.Failures()) > 0 {
			result = problem
		}
	}
	if !hinted && !b.json { // which has every line's score
		return result, nil
	}
	report.Lines, err = withModel(ctx, &b.batch, func() ([]engines.Line, error) { return program.Lines(ctx) })
	if err != nil && !errors.Is(err, engines.ErrModelOff) && ctx.Err() == nil {
		b.sayOnce(err.Error() + ". Compile errors are still checked")
	}
	if report.Trial != nil {
		report.Lines = report.Trial.Weigh(report.Lines)
	}
	if hinted {
		for _, hint := range program.Hints(report.Lines, marks) {
			report.Findings = append(report.Findings, hint.Finding)
		}
	}
	return result, nil
}
