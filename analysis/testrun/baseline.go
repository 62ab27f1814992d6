package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"darn/analysis/internal/sandbox"
)

// Examine runs the tests on the program itself, and must come before Run. It fails if they could not tell a
// good patch from a bad one.
func (s *Suite) Examine(ctx context.Context) ([]TestReport, error) {
	w, err := s.recipe.borrow()
	if err != nil {
		return nil, err
	}
	s.workspaces = append(s.workspaces, w)
	if !s.isCommand && s.recipe.ForkServer != nil { // for every run but an example's first
		w.startForkServer()
	}
	noticed := true
	if s.isCommand {
		noticed, err = s.sendCanary(ctx, w)
		if err != nil {
			return nil, err
		}
	}
	reports, err := s.observe(ctx, w)
	if errors.Is(err, errCramped) {
		s.Close()
		s.recipe.limits.Memory = 0
		return s.Examine(ctx)
	}
	if err != nil || !slices.ContainsFunc(reports, failed) {
		return reports, err
	}
	if err := s.cover(ctx, w, reports); err != nil {
		return nil, err
	}
	if !noticed && reports[0].Covered == nil {
		if s.takeOwnCopy(s.runner) {
			return s.Examine(ctx)
		}
		return nil, s.unread("darn's copy of this file", "it must name the file by a relative path, and build it")
	}
	failures := map[string]int{}
	for _, o := range reports {
		if failed(o) {
			failures[o.Name] = 1
		}
	}
	slices.SortStableFunc(s.examples, func(a, b example) int {
		return cmp.Or(failures[b.name]-failures[a.name], len(a.input)-len(b.input))
	})
	return reports, nil
}

// sendCanary runs the command on a file that cannot build, which shows whether it starts, how long that takes,
// and mostly whether it reads the file.
func (s *Suite) sendCanary(ctx context.Context, w *workspace) (noticed bool, err error) {
	const canary = "darn_canary"
	s.sample.text = canary + " " + canary + " ("
	if _, _, err := w.install(ctx, s.sample.text); err != nil {
		return false, err
	}
	result, err := w.execute(ctx, example{}, allowing(max(ownWork.Busy, s.patience)))
	switch {
	case err != nil:
		return false, err
	case isUnstarted(result) || result.Status == 0 && refusal(result) != nil:
		return false, refusal(result)
	case result.Status == 0:
		return false, errors.New("the test command passes even when this file is nonsense, so it does not test it")
	case result.Late:
		return false, fmt.Errorf("the test command has not noticed after %s that this file is nonsense; "+
			"name only the tests that matter, or raise --time-limit", result.Took.Round(time.Second))
	}
	s.sample.status = result.Status
	s.slowest = result.Busy
	s.waited = result.Waited
	if s.comparison.TimeLimit == 0 {
		s.patience = max(s.patience, 5*result.Busy)
	}
	return strings.Contains(result.Output+result.Errors, canary), nil
}

// observe runs each test, and mostly a second time to see whether it is flaky.
func (s *Suite) observe(ctx context.Context, w *workspace) (reports []TestReport, err error) {
	if output, built, err := w.install(ctx, s.file.Text); !built {
		if err != nil {
			return nil, err
		}
		return nil, s.unbuilt(output)
	}
	limit := allowing(s.patience)
	for _, e := range s.examples {
		result, err := w.executeAlone(ctx, e, limit)
		if err != nil {
			return nil, err
		}
		if s.isCramped(result) {
			return nil, errCramped
		}
		if s.isCommand {
			if err := s.read(w, result); err != nil {
				return nil, err
			}
		}
		flaky := false
		if result.Stop == 0 {
			result, flaky, err = s.repeat(ctx, w, e, result)
		}
		if err != nil {
			return nil, err
		}
		report := s.report(e, result, limit)
		report.Flaky = flaky
		reports = append(reports, report)
		// The others are likely to hang too.
		if result.Late {
			limit.Busy = s.patience / 4
		}
		if result.Stop == sandbox.Waiting {
			limit.Waiting = s.patience
		}
	}
	return reports, nil
}

// repeat runs a test again, and returns the worse of its runs. One that sleeps is not worth the wait.
func (s *Suite) repeat(
	ctx context.Context, w *workspace, e example, first sandbox.Result,
) (worse sandbox.Result, flaky bool, err error) {
	second := first
	if s.isCommand || first.Waited < time.Second && !s.isOverdue() {
		// With more time, so that a test which only just ends within the limit is not called flaky.
		second, err = w.executeAgain(ctx, e, allowing(2*s.patience), first)
	}
	if err != nil {
		return first, false, err
	}
	s.sample = sample{s.file.Text, e, first.Status, min(first.Busy, second.Busy)}
	s.slowest = max(s.slowest, min(first.Busy, second.Busy))
	s.waited = max(s.waited, min(first.Waited, second.Waited))
	flaky = s.passes(e, first) != s.passes(e, second)
	if flaky && s.isCommand {
		return first, true, errors.New("the test command is flaky: " +
			"on the same code it passed once and failed once, so it cannot judge a patch")
	}
	s.flaky = s.flaky || flaky
	if s.passes(e, first) {
		return second, flaky, nil
	}
	return first, flaky, nil
}

// errCramped says that the user's own sanitizer cannot start under the limit on allocation.
var errCramped = errors.New("a sanitizer cannot reserve its memory")

func (s *Suite) isCramped(r sandbox.Result) bool {
	sanitizer := s.runner.Sanitizer
	return sanitizer != nil && s.recipe.limits.Memory > 0 && sanitizer.Cramped.MatchString(r.Errors+r.Output)
}

var buildError = regexp.MustCompile(
	`(?m)undefined (?:reference|symbol).*|multiple definition of [^;\n]*|[^\s/\\]+: .*error: .*`)

func (s *Suite) unbuilt(output string) error {
	reason := cmp.Or(buildError.FindString(output), lastLine(sandbox.Result{Errors: output}))
	var others []string
	for _, source := range s.recipe.sources {
		if name := filepath.Base(source.Path); name != s.recipe.source {
			others = append(others, name)
		}
	}
	if others == nil {
		return fmt.Errorf("it does not build alone (%.200s); give darn a test command that builds it", reason)
	}
	return fmt.Errorf("it does not build together with %s (%.200s); mend that first, or give darn a test command",
		strings.Join(others, ", "), reason)
}
