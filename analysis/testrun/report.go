package testrun

import (
	"cmp"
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
	Exchange
	// Printed and Expected are set for an example whose output is wrong, in the form in which they were compared.
	Printed, Expected string
	// Covered holds the indexes of the code lines that ran, or that cannot be watched. It is nil if unknown.
	Covered map[int]bool
	// Blamed holds the numbers, from 0, of the lines that a traceback or a sanitizer names.
	Blamed []int
	// Crash is what Explain found, or nil.
	Crash *crash.Crash
	// Failed holds the tests that a command's runner says have failed.
	Failed []FailedTest

	ending ending
	status int
}

// Exchange is what an example gave the program, and what came back. It is zero for a test command.
type Exchange struct {
	Args  string // as they were written
	Input string // for a doctest, the call
	// Want is the expected output as it was saved, and Got is what was printed.
	Want, Got string
	// Compared is false for an example with no expected output.
	Compared bool
	// IsCall says that it is a doctest.
	IsCall bool
	// Made says that darn made the input, and that Want is what the solutions gave.
	Made bool
	// Advice, if not empty, is a sentence that helps to read a failure.
	Advice string
}

func failed(o TestReport) bool { return o.Failure != "" }

func (s *Suite) report(e example, r sandbox.Result, limit sandbox.TimeLimit) TestReport {
	o := TestReport{Name: e.name, status: r.Status}
	if !s.isCommand {
		got := strings.ReplaceAll(r.Output, "\r\n", "\n")
		o.Exchange = Exchange{Args: e.argsText, Input: e.input, Want: e.verbatim, Got: got, Compared: e.compares}
	}
	if e.call != nil {
		o.Input = e.call.Source
		o.IsCall = true
	}
	if e.made && e.call != nil {
		o.Input = strings.Join(e.call.Before, "") + e.call.Source
	}
	o.Made = e.made
	switch {
	case s.passes(e, r):
		return o
	case r.Stop != 0:
		s.reportStop(&o, r, limit)
	case s.isCommand:
		s.reportCommand(&o, r)
	case s.recipe.OutOfMemory != "" && strings.Contains(r.Errors, s.recipe.OutOfMemory):
		o.ending = crashedOut
		o.Failure = fmt.Sprintf("runs out of memory (%s)", crashCause(r))
	case s.crashed(r):
		o.ending = crashedOut
		o.Failure = fmt.Sprintf("crashes (%s)", crashCause(r))
	case !e.compares || s.comparison.accepts(e, r.Output):
		o.Failure = fmt.Sprintf("exits with status %d, not %d", r.Status, *e.status)
	default:
		s.reportOutput(&o, e, r)
	}
	o.Blamed = s.blamed(r)
	return o
}

func (s *Suite) reportStop(o *TestReport, r sandbox.Result, limit sandbox.TimeLimit) {
	const brief = 10 * time.Millisecond
	switch r.Stop {
	case sandbox.Looping:
		o.ending = ranOn
		o.Failure = fmt.Sprintf("does not finish in %s of processor time", limit.Busy.Round(brief))
		o.Advice = "If the program is only slow, allow it more with --time-limit, or tests.time_limit in darn.toml."
	case sandbox.Waiting:
		o.Failure = fmt.Sprintf("is still sleeping or waiting after %s", limit.Waiting.Round(brief))
		o.Advice = fmt.Sprintf("A test may wait for %d times its limit, which is --time-limit, "+
			"or tests.time_limit in darn.toml.", waitingFactor)
	case sandbox.Flooding:
		o.ending = ranOn
		o.Failure = "prints without end"
		if max(len(r.Output), len(r.Errors)) < sandbox.MaxOutput/2 {
			o.Failure = fmt.Sprintf("writes over %d MiB to a file", s.recipe.limits.File>>20)
		}
	case sandbox.Forking:
		o.Failure = fmt.Sprintf("starts over %d processes", s.recipe.limits.Processes)
	case sandbox.Swelling:
		o.Failure = fmt.Sprintf("takes over %d GiB of memory", s.recipe.limits.Resident>>30)
	}
	if r.Late && limit.Busy < s.patience {
		o.Advice = "It had only part of the time limit, because an earlier example did not finish."
	}
}

func (s *Suite) reportOutput(o *TestReport, e example, r sandbox.Result) {
	shown := s.comparison.nearest(e, r.Output)
	o.Printed, o.Expected = shown.got, shown.want
	at, _ := s.comparison.firstDifference(shown)
	o.Failure = describeOutput(shown, at)
	if e.call != nil {
		o.Failure = describeCall(e.call.Source, shown)
	}
	lenient := s.comparison
	lenient.IgnorePrompts = true
	withEcho := e
	withEcho.typed = typedIn(e, s.comparison.prompts, true)
	switch {
	case r.Status != 0 && e.status == nil && strings.TrimSpace(r.Errors) != "":
		o.Advice = fmt.Sprintf("It exited with status %d, and said: %s", r.Status, lastLine(r))
	case e.call != nil:
	case s.comparison.accepts(withEcho, r.Output):
		o.Advice = "Only the typed input is missing. If the expected output was copied from a terminal, " +
			"pass --ignore-echo, or set tests.ignore_echo in darn.toml."
	case lenient.accepts(withEcho, r.Output) && len(s.comparison.prompts) > 0 && e.typed == nil:
		o.Advice = "Only the prompts differ. If they do not matter, " +
			"pass --ignore-prompts, or set tests.ignore_prompts in darn.toml."
	}
}

var crashMessage = regexp.MustCompile(
	`runtime error: .{1,120}|AddressSanitizer: [\w-]+|\w+Exception:.{0,120}|` +
		`java\.\S+(?:Exception|Error)(?:: .{0,120}|\n)`)

func crashCause(r sandbox.Result) string {
	if r.Status < 0 && strings.TrimSpace(r.Errors) == "" {
		return syscall.Signal(-r.Status).String()
	}
	message := javaPackage.ReplaceAllString(strings.TrimSpace(crashMessage.FindString(r.Errors)), "")
	if message == "AddressSanitizer: SEGV" {
		return syscall.SIGSEGV.String()
	}
	return cmp.Or(message, lastLine(sandbox.Result{Errors: r.Errors}))
}

var (
	javaPackage = regexp.MustCompile(`^(?:[a-z]+\.)+`)
	colour      = regexp.MustCompile(`\x1b\[[\d;]*m`)
)

func lastLine(r sandbox.Result) string {
	plain := func(text string) string { return strings.TrimSpace(colour.ReplaceAllString(text, "")) }
	text := cmp.Or(plain(r.Errors), plain(r.Output), "it printed no reason")
	return fmt.Sprintf("%.200s", text[strings.LastIndex(text, "\n")+1:])
}

// blamed reads the places that Python, pytest, Java and the sanitizers print.
func (s *Suite) blamed(r sandbox.Result) (lines []int) {
	for _, match := range fileAndLine.FindAllStringSubmatch(r.Output+r.Errors, 200) {
		n, _ := strconv.Atoi(match[2])
		inThisFile := strings.HasSuffix("/"+s.recipe.source, "/"+match[1])
		if inThisFile && !slices.Contains(lines, n-1) {
			lines = append(lines, n-1)
		}
	}
	return lines
}

var fileAndLine = regexp.MustCompile(`([^\s/\\"(:]+)(?::|", line )(\d+)`)
