package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"darn/engines"
)

// testFlags is how check and fix are asked to run tests.
type testFlags struct {
	tests   engines.Tests
	project bool
	wanted  bool // any of the flags asks for tests
}

func (t *testFlags) declare(cmd *cobra.Command) {
	cmd.Flags().StringVar(&t.tests.Examples, "tests", "",
		"run the program on each NAME.in of `DIR`, and expect NAME.out or NAME.ans")
	cmd.Flags().StringVar(&t.tests.Command, "test-command", "",
		"run `CMD` in a copy of this folder; it passes by exiting with 0")
	cmd.Flags().BoolVar(&t.project, "project-tests", false, "run the tests that darn.toml names")
	cmd.Flags().BoolVar(&t.tests.Exact, "exact", false,
		"count the white space at the ends of an example's lines and output")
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
		b.sayOnce("this system cannot keep a test from writing outside its scratch copy; " +
			"docs/tests.md says what is contained")
	}
}

// chosen returns the tests to run, or nil if none were asked for.
func (t *testFlags) chosen() *engines.Tests {
	if !t.wanted {
		return nil
	}
	return &t.tests
}
