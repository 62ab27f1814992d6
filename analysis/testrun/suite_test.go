//go:build unix

package testrun

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// replace returns the edit that replaces the first occurrence of old.
func replace(text, old, with string) analysis.Edits {
	at := strings.Index(text, old)
	return analysis.Edits{{Span: analysis.Span{Start: at, End: at + len(old)}, Text: with}}
}

// These programs should print a number's absolute value, and get the negative ones wrong.
const (
	absoluteC = `#include <stdio.h>
int main(void) {
	int n;
	scanf("%d", &n);
	if (n < 0)
		n = n + 2;
	printf("%d\n", n);
	return 0;
}
`
	absolutePython = `n = int(input())
if n < 0:
    n = n + 2
print(n)
`
)

var (
	absolutes = map[string]string{"main.c": absoluteC, "main.py": absolutePython}
	// The programs pass "one" and "plus", and fail "five".
	absoluteExamples = map[string]string{
		"five.in": "-5\n", "five.out": "5\n",
		"one.in": "-1\n", "one.out": "1\n",
		"plus.in": "300\n", "plus.out": "300\n",
	}
)

// open writes a program and other files to a folder. With no command, the tests are the folder's examples.
func open(t testing.TB, name, text, command string, files map[string]string) *Suite {
	t.Helper()
	folder := t.TempDir()
	path := filepath.Join(folder, name)
	must(0, os.WriteFile(path, []byte(text), 0o600))
	for name, text := range files {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	target := Target{Path: path, File: must(syntax.ForPath(name).Parse(text))}
	s := must(Open(t.Context(), Tests{Examples: folder, Command: command, Dir: folder}, target, time.Minute))
	t.Cleanup(s.Close)
	return s
}

// examine also lifts the time limits, so that no verdict depends on the machine's speed.
func examine(t *testing.T, s *Suite) []TestReport {
	t.Helper()
	reports := must(s.Examine(t.Context()))
	s.slowest = time.Minute
	return reports
}

func TestExamineReportsFailuresAndCoverage(t *testing.T) {
	for name, text := range absolutes {
		s := open(t, name, text, "", absoluteExamples)
		s.slowest = time.Minute // for the runs with probes
		reports := examine(t, s)
		five, one, plus := reports[0], reports[1], reports[2]
		if five.Printed != "-3" || five.Expected != "5" || !failed(five) || failed(one) || failed(plus) {
			t.Errorf("%s: got %+v", name, reports)
		}
		faulty := s.file.CodeFrom(s.file.Lines.At(strings.Index(text, "n + 2")))
		if !five.Covered[faulty] || plus.Covered[faulty] || !plus.Covered[faulty+1] {
			t.Errorf("%s: five covers %v, and plus covers %v", name, five.Covered, plus.Covered)
		}
	}
}

func TestACrashBlamesItsLine(t *testing.T) {
	for name, text := range map[string]string{
		// Only a sanitizer notices this.
		"main.c":  "int main(int n, char **v) {\n\tint a[2], *p = a;\n\tp[n + 1] = 1;\n\treturn 0;\n}\n",
		"main.py": "a = [0, 0]\nn = 1\na[n + 1] = 1\n",
	} {
		report := examine(t, open(t, name, text, "", map[string]string{"any.in": ""}))[0]
		if !strings.HasPrefix(report.Failure, "crashes") || !slices.Contains(report.Blamed, 2) {
			t.Errorf("%s: got %+v", name, report)
		}
	}
}

func TestResultsNameThePassedTests(t *testing.T) {
	for name, text := range absolutes {
		s := open(t, name, text, "", absoluteExamples)
		examine(t, s)
		var candidates []analysis.Edits
		for _, value := range []string{"-n", "n + 10", "n * n", "n - n"} {
			candidates = append(candidates, replace(text, "n + 2", value))
		}
		right := Result{Verdict: Passes, Passed: []string{"five.in", "one.in", "plus.in"}}
		passing := func(names ...string) Result { return Result{Verdict: Fails, Passed: names} }
		for all, want := range map[bool][]Result{
			false: {right, passing("five.in"), passing(), passing()},
			true: {
				right,
				passing("five.in", "plus.in"),
				passing("one.in", "plus.in"),
				passing("plus.in"),
			},
		} {
			if got := must(s.Run(t.Context(), candidates, RunOptions{All: all})); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, with All %v: got %v, want %v", name, all, got, want)
			}
		}
	}
}

func TestACandidateThatNeverEndsIsLate(t *testing.T) {
	s := open(t, "main.c", absoluteC, "", absoluteExamples)
	examine(t, s)
	s.slowest = 0
	endless := []analysis.Edits{replace(absoluteC, "n = n + 2;", "for (;;);")}
	if got := must(s.Try(t.Context(), endless, false)); got[0] != Late {
		t.Errorf("got %v", got)
	}
}

func TestABrokenCandidateDoesNotSpoilASharedBuild(t *testing.T) {
	s := open(t, "main.c", absoluteC, "", absoluteExamples)
	examine(t, s)
	s.bodies = must(bodies(s.file, s.runner.Chooser))
	builds := 0
	build := s.workspaces[0].recipe.Build
	s.workspaces[0].recipe.Build = func(scratch string) []string {
		builds++
		return build(scratch)
	}
	for broken, wantBuilds := range map[string]int{
		"n = 0;":                            1,
		"n = unknown;":                      2, // the error's line tells which candidate to leave out
		"{ int missing(void); missing(); }": 5, // a link error has no line, so the batch is halved twice
	} {
		var batch []variant
		for i, statement := range []string{"n = -n;", broken, "n = 1;", "n *= -1;"} {
			edits := replace(absoluteC, "n = n + 2;", statement)
			batch = append(batch, variant{i, edits, s.stretchesOf(edits)})
		}
		builds = 0
		results := make([]Result, len(batch))
		must(0, s.runBatch(t.Context(), s.workspaces[0], batch, RunOptions{}, results))
		for i, want := range []Verdict{Passes, Fails, Fails, Passes} {
			if results[i].Verdict != want {
				t.Errorf("beside %s, candidate %d got %v", broken, i, results[i])
			}
		}
		if builds != wantBuilds {
			t.Errorf("%s took %d builds, not %d", broken, builds, wantBuilds)
		}
	}
}

func TestConfirm(t *testing.T) {
	for name, text := range absolutes {
		s := open(t, name, text, "", absoluteExamples)
		for value, want := range map[string]bool{"-n": true, "5": false, "(": false} {
			if got := must(s.Confirm(t.Context(), strings.Replace(text, "n + 2", value, 1))); got != want {
				t.Errorf("%s with %s: got %v", name, value, got)
			}
		}
	}
}

func TestAPythonCommandRunsInAForkServer(t *testing.T) {
	const text, command = "def double(n):\n    return n + 2\n", "python3 check.py"
	s := open(t, "sums.py", text, command, map[string]string{"check.py": "import sums\nassert sums.double(3) == 6\n"})
	examine(t, s)
	got := must(s.Run(t.Context(), []analysis.Edits{replace(text, "+", "-"), replace(text, "+", "*")}, RunOptions{}))
	if want := []Result{{Verdict: Fails}, {Verdict: Passes, Passed: []string{command}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s.workspaces[0].resident == nil {
		t.Error("no fork server is running")
	}
}

func TestACommandThatIgnoresTheFileIsRefused(t *testing.T) {
	_, err := open(t, "main.py", absolutePython, "true", nil).Examine(t.Context())
	if err == nil || !strings.Contains(err.Error(), "does not test it") {
		t.Errorf("got %v", err)
	}
}

func TestALanguageWithNoRunnerIsTestedByACommand(t *testing.T) {
	s := open(t, "main.c", absoluteC, `gcc main.c -o main && [ "$(echo -5 | ./main)" = 5 ]`, nil)
	s.runner = runner.Runner{}
	if report := examine(t, s)[0]; !failed(report) || report.Covered != nil {
		t.Errorf("got %+v", report)
	}
	candidates := []analysis.Edits{replace(absoluteC, "n + 2", "0"), replace(absoluteC, "n + 2", "-n")}
	if got := must(s.Try(t.Context(), candidates, false)); !slices.Equal(got, []Verdict{Fails, Passes}) {
		t.Errorf("got %v", got)
	}
	if _, err := exampleRecipe(Target{File: s.file}, s.runner); err == nil {
		t.Error("it was given a recipe for examples")
	}
}
