package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
)

type finder struct {
	batch
	testFlags
	top, line int
	budget    time.Duration
	attention bool
}

func findCommand() *cobra.Command {
	f := &finder{}
	cmd := f.command(&cobra.Command{
		Use:   "find FILE...",
		Short: "List the lines to look at first, when you know that something is wrong",
		Long: "List the lines to look at first, when you know that something is wrong.\n" +
			"With a test command, name a folder or nothing, and darn ranks the lines of the whole project.",
		Example: "  darn find main.c\n  darn find --line 40 --top 5 main.c\n  darn find --test-command 'make test'",
	}, output.Report{Command: output.Check}, f.find)
	cmd.Flags().IntVar(&f.top, "top", 10, "list at most `N` lines")
	cmd.Flags().IntVar(&f.line, "line", 0, "rank only the function that holds line `N`")
	f.declareCommand(cmd)
	cmd.Flags().DurationVar(&f.budget, "budget", engines.ProjectBudget, "with a test command, the most time to take")
	cmd.Flags().BoolVar(&f.attention, "attention", false, "also say which tokens each score leans on")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if f.top < 1 || cmd.Flags().Changed("line") && f.line < 1 {
			return errors.New("--top and --line must be above zero")
		}
		if f.budget <= 0 {
			return errors.New("--budget must be above zero")
		}
		return f.read(cmd)
	}
	orProject(cmd, func([]string) bool { return f.hasCommand() }, f.findInProject)
	return cmd
}

func (f *finder) find(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	leads, err := engines.WithModel(ctx, f.installer(program), func() ([]engines.Lead, error) {
		return program.FindBug(ctx, f.line-1)
	})
	if errors.Is(err, engines.ErrDoesNotBuild) {
		say("%s: %v", report.Path, err)
		report.Findings = program.Explain(ctx)
		return problem, nil
	}
	for _, lead := range leads[:min(len(leads), f.top)] {
		lead.Explanation = lead.Why()
		if f.attention {
			lead.Explanation = strings.TrimSpace(lead.Explanation + " " + lead.Line.Attention())
		}
		report.Findings = append(report.Findings, lead.Finding)
		report.Lines = append(report.Lines, lead.Line)
	}
	return clean, err
}
