package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
)

type checker struct {
	batch
	testFlags
	budget time.Duration
	search bool // a budget was given, so failing tests lead to a search
}

func checkCommand() *cobra.Command {
	b := &checker{}
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Report compile errors, or else likely mistakes, unsafe code and the lines most likely to hold a bug",
		Example: `  darn check main.c
  darn check --json --no-model *.c
  darn check --tests examples main.c
  darn check --tests examples --budget 20s main.c
  darn check --sarif --no-model src/*.c > darn.sarif`,
	}
	b.declare(cmd)
	cmd.Flags().BoolVar(&b.sarif, "sarif", false, "print one SARIF 2.1.0 log for all the files")
	cmd.Flags().DurationVar(&b.budget, "budget", engines.DefaultBudget,
		"if given, search this long for a line where a change makes the tests pass; every test is run in any case")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if b.json && b.sarif {
			return errors.New("choose one of --json and --sarif")
		}
		if b.budget <= 0 {
			return errors.New("--budget must be above zero")
		}
		b.search = cmd.Flags().Changed("budget")
		return b.read(cmd)
	}
	return b.command(cmd, output.Report{Command: output.Check}, b.check)
}

func (b *checker) check(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	if b.wanted && program.Builds() {
		b.warnIfUnconfined()
	}
	var m meter
	answer, err := program.Check(ctx, engines.CheckRequest{
		Tests:       b.chosen(),
		Budget:      b.budget,
		Search:      b.search,
		Progress:    func(tried, _ int) { m.show("trying patches", tried, unknown) },
		AlwaysScore: b.json, // the JSON has every line's score
		Install:     b.installer(program),
	})
	m.clear()
	report.Findings = answer.Findings
	report.Lines = answer.Lines
	report.Trial = answer.Trial
	report.Unbuilt = b.wanted && !program.Builds()
	if answer.ErrorsHidden {
		b.sayOnce("the course's darn.toml hides compile errors; your compiler will show any")
	}
	if answer.ModelTrouble != nil {
		b.sayOnce(answer.ModelTrouble.Error() + ". Compile errors are still checked")
	}
	return problemIf(answer.Faulty), err
}
