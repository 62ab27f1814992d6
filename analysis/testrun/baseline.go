package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"darn/analysis/crash"
	"darn/analysis/internal/sandbox"
)

// TestReport is what one test shows of the program as it stands.
type TestReport struct {
	Name string
	// Failure is empty for a test that passes. It may quote the program's output.
	Failure string
	Flaky   bool // it passed once and failed once
	// Printed and Expected are set for an example whose output is wrong.
	Printed, Expected string
	// Covered holds the indexes of the code lines that ran, or that cannot be watched. It is nil if unknown.
	Covered map[int]bool
	// Blamed holds the numbers, from 0, of the lines that a traceback or a sanitizer names.
	Blamed []int
	// Crash is what Explain found, or nil.
	Crash *crash.Crash

	ending ending
}

// Examine runs the tests on the program itself, and must come before Run. It fails if they could not tell a
// good patch from a bad one.
func (s *Suite) Examine(ctx context.Context) ([]TestReport, error) {
	w, err := s.recipe.open()
	if err != nil {
		return nil, err
	}
	s.workspaces = append(s.workspaces, w)
	noticed := true
	if s.isCommand {
		noticed, err = s.sendCanary(ctx, w)
		if err != nil {
			return nil, err
		}
	}
	reports, err := s.observe(ctx, w)
	if err != nil || !slices.ContainsFunc(reports, failed) {
		return reports, err
	}
	if err := s.cover(ctx, w, reports); err != nil {
		return nil, err
	}
	if !noticed && reports[0].Covered == nil {
		return nil, errors.New("the test command fails without reading darn's copy of this file; " +
			"it must name the file by a relative path, and build it")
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

func failed(o TestReport) bool { return o.Failure != "" }

// sendCanary runs the command on a file that cannot build, which shows whether it starts, how long that takes,
// and mostly whether it reads the file.
func (s *Suite) sendCanary(ctx context.Context, w *workspace) (noticed bool, err error) {
	const canary = "darn_canary"
	const startsWithin = 8 // times the patience
	s.sample.text = canary + " " + canary + " ("
	if _, _, err := w.install(ctx, s.sample.text); err != nil {
		return false, err
	}
	result, err := w.execute(ctx, example{}, startsWithin*s.patience)
	switch {
	case err != nil:
		return false, err
	case result.Status == 126 || result.Status == 127:
		return false, fmt.Errorf("the test command cannot start (%s); "+
			"it runs in a copy of this folder, without the files that git ignores", lastLine(result))
	case result.Status == 0:
		return false, errors.New("the test command passes even when this file is nonsense, so it does not test it")
	case result.Late:
		return false, fmt.Errorf("the test command takes over %s to notice that this file is nonsense; "+
			"give darn a longer budget", startsWithin*s.patience)
	}
	s.sample.status = result.Status
	s.slowest = result.Took
	s.patience = max(s.patience, 5*result.Took)
	return strings.Contains(result.Output+result.Errors, canary), nil
}

// observe runs each test twice.
func (s *Suite) observe(ctx context.Context, w *workspace) (reports []TestReport, err error) {
	if output, built, err := w.install(ctx, s.file.Text); !built {
		if err != nil {
			return nil, err
		}
		reason := lastLine(sandbox.Result{Errors: output})
		return nil, fmt.Errorf("it does not build alone (%s); give darn a test command that builds it", reason)
	}
	limit := s.patience
	for _, e := range s.examples {
		first, err := w.execute(ctx, e, limit)
		second := first
		if first.Late {
			limit = s.patience / 4 // the others are likely to hang too
		} else if err == nil {
			second, err = w.execute(ctx, e, s.patience)
			s.sample = sample{s.file.Text, e, first.Status}
			s.slowest = max(s.slowest, min(first.Took, second.Took))
		}
		if err != nil {
			return nil, err
		}
		s.commandOutput = first.Output + first.Errors
		flaky := s.passes(e, first) != s.passes(e, second)
		if flaky && s.isCommand {
			return nil, errors.New("the test command is flaky: " +
				"on the same code it passed once and failed once, so it cannot judge a patch")
		}
		s.flaky = s.flaky || flaky
		if s.passes(e, first) {
			first = second
		}
		reports = append(reports, s.report(e, first, flaky))
	}
	return reports, nil
}

func (s *Suite) report(e example, r sandbox.Result, flaky bool) TestReport {
	o := TestReport{Name: e.name, Flaky: flaky}
	switch {
	case s.passes(e, r):
		return o
	case r.Late:
		o.ending = ranOn
		o.Failure = fmt.Sprintf("does not finish in %s", r.Took.Round(100*time.Millisecond))
	case s.isCommand:
		o.Failure = fmt.Sprintf("exits with %d (%s)", r.Status, lastLine(r))
	case len(r.Output) == sandbox.MaxOutput:
		o.ending = ranOn
		o.Failure = "prints without end"
	case s.crashed(r):
		o.ending = crashedOut
		o.Failure = fmt.Sprintf("crashes (%s)", crashCause(r))
	default:
		o.Printed, o.Expected = trimmed(r.Output), e.expected
		printed, expected := append(strings.Split(o.Printed, "\n"), ""), append(strings.Split(o.Expected, "\n"), "")
		if o.Printed == o.Expected { // only the white space is wrong, so the ends of lines are shown
			o.Printed, o.Expected = strings.ReplaceAll(r.Output, "\r\n", "\n"), e.verbatim
			printed, expected = strings.SplitAfter(o.Printed, "\n"), strings.SplitAfter(o.Expected, "\n")
		}
		i := 0
		for i+1 < min(len(printed), len(expected)) && printed[i] == expected[i] {
			i++
		}
		o.Failure = fmt.Sprintf("line %d of the output is %.80q, not %.80q", i+1, printed[i], expected[i])
	}
	o.Blamed = s.blamed(r)
	return o
}

var crashMessage = regexp.MustCompile(`runtime error: .{1,120}|AddressSanitizer: [\w-]+|\w+Exception:.{0,120}`)

func crashCause(r sandbox.Result) string {
	if r.Status < 0 && strings.TrimSpace(r.Errors) == "" {
		return syscall.Signal(-r.Status).String()
	}
	return cmp.Or(crashMessage.FindString(r.Errors), lastLine(sandbox.Result{Errors: r.Errors}))
}

var colour = regexp.MustCompile(`\x1b\[[\d;]*m`)

func lastLine(r sandbox.Result) string {
	plain := func(text string) string { return strings.TrimSpace(colour.ReplaceAllString(text, "")) }
	text := cmp.Or(plain(r.Errors), plain(r.Output), "it printed no reason")
	return fmt.Sprintf("%.200s", text[strings.LastIndex(text, "\n")+1:])
}

// blamed reads the places that Python, pytest, Java and the sanitizers print.
func (s *Suite) blamed(r sandbox.Result) (lines []int) {
	for _, match := range place.FindAllStringSubmatch(r.Output+r.Errors, 200) {
		n, _ := strconv.Atoi(match[2])
		inThisFile := strings.HasSuffix("/"+s.recipe.source, "/"+match[1])
		if inThisFile && !slices.Contains(lines, n-1) {
			lines = append(lines, n-1)
		}
	}
	return lines
}

var place = regexp.MustCompile(`([^\s/\\"(]+)(?::|", line )(\d+)`)
