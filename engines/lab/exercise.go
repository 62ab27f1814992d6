package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/checks"
	"darn/engines/internal/languages"
	"darn/engines/internal/locating/llmao"
	"darn/engines/internal/patching"
	"darn/models"
)

// inFolder runs a function with a new folder, and a context whose end closes the suites that are opened in it.
func inFolder[T any](ctx context.Context, run func(ctx context.Context, folder string) (T, error)) (T, error) {
	folder, err := os.MkdirTemp("", "darn-lab-")
	if err != nil {
		var none T
		return none, err
	}
	defer os.RemoveAll(folder)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return run(ctx, folder)
}

func caseName(i int) string { return fmt.Sprintf("%03d", i) }

// write saves a case as an example or a doctest, under a path that lacks its extension.
func (c testCase) write(path string) error {
	if c.Call != "" {
		return os.WriteFile(path+".doctest", []byte(">>> "+c.Call+"\n"+c.Expected+"\n"), 0o600)
	}
	return errors.Join(
		os.WriteFile(path+".in", []byte(c.Stdin), 0o600),
		os.WriteFile(path+".out", []byte(c.Stdout), 0o600),
	)
}

// openSuite writes some of a bug's cases in a new folder, and runs the program on them.
func (b testedBug) openSuite(
	ctx context.Context, folder string, shown []int,
) (*testrun.Suite, []testrun.TestReport, error) {
	folder, err := os.MkdirTemp(folder, "")
	if err != nil {
		return nil, nil, err
	}
	for _, i := range shown {
		if err := b.cases[i].write(filepath.Join(folder, caseName(i))); err != nil {
			return nil, nil, err
		}
	}
	program := testrun.Target{Path: filepath.Join(folder, scriptFile), File: b.before}
	if fromCourse(b.before.Language.Name) {
		program.Path = filepath.Join(folder, courseFile)
		program.Compiler = compiler.Options{Flags: courseFlags}
	} else {
		program.Compiler = compiler.Options{Command: []string{interpreter}}
	}
	suite, err := testrun.Open(ctx, testrun.Tests{Examples: folder}, program, 300*time.Millisecond)
	if err != nil {
		return nil, nil, err
	}
	context.AfterFunc(ctx, suite.Close)
	outcomes, err := suite.Examine(ctx)
	return suite, outcomes, err
}

// every returns the numbers of one case in so many, and of one more.
func (b testedBug) every(stride, more int) (chosen []int) {
	for i := range b.cases {
		if i%stride == 0 || i == more {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

// passed says of each of the bug's cases whether a result has it among those that passed.
func (b testedBug) passed(result testrun.Result) []bool {
	passed := make([]bool, len(b.cases))
	for i := range passed {
		isCase := func(name string) bool { return strings.HasPrefix(name, caseName(i)+".") }
		passed[i] = slices.ContainsFunc(result.Passed, isCase)
	}
	return passed
}

// exercise is a bug whose tests have been laid out: all of them, and those that a search is shown.
type exercise struct {
	all     *testrun.Suite
	job     patching.Job // which lacks only its deadline
	patcher *patching.Patcher
	shown   []int
}

// setExercise lays a bug out in a folder, until the context ends. A search is shown one test in every stride, and the
// first that fails. It returns nil if the bug does not build, if the tests miss it, or if its author's fix fails them.
// The model may be nil.
func (w searcher) setExercise(
	ctx context.Context, m *models.Model, b testedBug, folder string, tuning patching.Tuning, stride int,
) (*exercise, error) {
	all, outcomes, err := b.openSuite(ctx, folder, b.every(1, 0))
	failing := slices.IndexFunc(outcomes, func(o testrun.TestReport) bool { return o.Failure != "" })
	if err != nil || failing < 0 {
		return nil, ctx.Err()
	}
	if fault, err := all.Vet(ctx, b.after.Text); fault != "" || err != nil {
		return nil, err
	}
	e := &exercise{all: all, shown: b.every(stride, failing), job: patching.Job{Tuning: tuning}}
	e.job.Suite, e.job.Outcomes, err = b.openSuite(ctx, folder, e.shown)
	if err != nil {
		return nil, err
	}
	var scores []float64
	if m != nil {
		scores, err = lineScores(ctx, m, b.before)
		if err != nil {
			return nil, err
		}
	}
	e.patcher, err = w.patcher(ctx, m, b.bug)
	if e.patcher == nil {
		return nil, err
	}
	e.job.Scores = scores
	e.job.Weights = patching.LineWeights(b.before, scores, e.job.Outcomes, tuning)
	return e, nil
}

// lineScores returns LLMAO's score for each code line.
func lineScores(ctx context.Context, m *models.Model, file *syntax.File) ([]float64, error) {
	found, err := checks.Find(languages.Of(file.Language).Checks, file, nil)
	if err != nil {
		return nil, err
	}
	every := make([]int, len(file.Code))
	for i := range every {
		every[i] = i
	}
	verdicts, err := llmao.Score(ctx, m, file, languages.Of(file.Language).Features, found, every)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(verdicts))
	for i, v := range verdicts {
		scores[i] = v.Score
	}
	return scores, nil
}
