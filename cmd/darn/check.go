package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
)

func checkCommand() *cobra.Command {
	b := &batch{}
	cmd := &cobra.Command{
		Use:     "check FILE...",
		Short:   "Report compile errors, or else the lines most likely to hold a bug",
		Example: "  darn check main.c\n  darn check --json --no-model *.c",
	}
	return b.command(cmd, output.Report{Command: output.Check}, b.check)
}

func (b *batch) check(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	result := clean
	if report.Findings = program.Errors(); len(report.Findings) > 0 {
		if result = problem; !b.json { // only JSON shows the scores of a program that does not build
			return result, nil
		}
	}
	lines, err := withModel(ctx, b, func() ([]engines.Line, error) { return program.Lines(ctx) })
	if err != nil && !errors.Is(err, engines.ErrModelOff) && ctx.Err() == nil {
		b.sayOnce(err.Error() + ". Compile errors are still checked")
	}
	report.Lines = lines
	for _, suspect := range program.Suspects(lines) {
		report.Findings = append(report.Findings, suspect.Finding)
	}
	return result, nil
}
