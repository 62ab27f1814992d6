package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
)

func checkCommand() *cobra.Command {
	b := &batch{}
	cmd := &cobra.Command{
		Use:     "check FILE...",
		Short:   "Report compile errors, or else likely mistakes, unsafe code and the lines most likely to hold a bug",
		Example: "  darn check main.c\n  darn check --json --no-model *.c",
	}
	return b.command(cmd, output.Report{Command: output.Check}, b.check)
}

func (b *batch) check(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	marks, err := program.Marks(ctx)
	if err != nil {
		return failure, err
	}
	report.Findings = program.Errors()
	hinted := len(report.Findings) == 0 && !program.Long() && !program.Hidden.Hints
	for _, m := range marks {
		report.Findings = append(report.Findings, m.Finding)
	}
	result := clean
	if slices.ContainsFunc(report.Findings, func(f engines.Finding) bool { return f.Kind != engines.Risk }) {
		result = problem
	}
	if !hinted && !b.json { // which has every line's score
		return result, nil
	}
	report.Lines, err = withModel(ctx, b, func() ([]engines.Line, error) { return program.Lines(ctx) })
	if err != nil && !errors.Is(err, engines.ErrModelOff) && ctx.Err() == nil {
		b.sayOnce(err.Error() + ". Compile errors are still checked")
	}
	if hinted {
		for _, hint := range program.Hints(report.Lines, marks) {
			report.Findings = append(report.Findings, hint.Finding)
		}
	}
	return result, nil
}
