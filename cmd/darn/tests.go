package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
)

// testFlags is how check and fix are asked to run tests.
type testFlags struct {
	tests           engines.Tests
	project, wanted bool
}

func (t *testFlags) declare(cmd *cobra.Command) {
	cmd.Flags().StringVar(&t.tests.Examples, "tests", "", "run the program on each NAME.in of `DIR`, and expect NAME.out or NAME.ans")
	cmd.Flags().StringVar(&t.tests.Command, "test-command", "", "run `CMD` in a copy of this folder; it passes by exiting with 0")
	cmd.Flags().BoolVar(&t.project, "project-tests", false, "run the tests that darn.toml names")
	cmd.Flags().BoolVar(&t.tests.Exact, "exact", false, "count the white space at the ends of an example's lines and output")
}

func (t *testFlags) read(cmd *cobra.Command) error {
	given := 0
	for _, name := range []string{"tests", "test-command", "project-tests"} {
		if cmd.Flags().Changed(name) {
			given++
		}
	}
	t.wanted = t.project || strings.TrimSpace(t.tests.Examples+t.tests.Command) != ""
	if given > 1 || given == 1 && !t.wanted {
		return errors.New("give one of --tests DIR, --test-command CMD and --project-tests")
	}
	return nil
}

func (b *batch) warnIfUnconfined() {
	if !engines.Confined() {
		b.sayOnce("this system cannot keep a test from writing outside its scratch copy; docs/tests.md says what is contained")
	}
}

func (f *fixer) mend(ctx context.Context, program *engines.Program, report *output.Report) (status, error) {
	f.warnIfUnconfined()
	m, err := withModel(ctx, &f.batch, func() (engines.Mending, error) {
		var m meter
		defer m.clear()
		progress := func(tried, _ int) { m.show("trying patches", tried, unknown) }
		return program.Mend(ctx, engines.Goal{Tests: f.tests, Line: f.line - 1, Top: f.top, Budget: f.budget, Progress: progress})
	})
	if err != nil {
		return failure, err
	}
	report.Trial, report.Candidates = m.Trial, m.Candidates
	say("%s: %s", report.Path, m)
	result := problem
	if m.Passes() {
		result = clean
	}
	if f.write && len(m.Candidates) > 0 {
		written, err := apply(report, true)
		return max(result, written), err
	}
	if len(m.Candidates) > 0 {
		f.warnIfMangled(report)
		return clean, nil
	}
	return result, nil
}
