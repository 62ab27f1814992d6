package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/languages"
	"darn/engines/internal/locating/llmao"
	"darn/engines/internal/patching"
	"darn/engines/internal/patching/appt"
	"darn/models"
)

type testCase struct{ Stdin, Stdout string }

// testedBug is a C bug, whose line was its author's whole fix, with its problem's tests.
type testedBug struct {
	bug
	cases []testCase
}

// readSuites returns each problem's tests, by its group.
func readSuites(data string) (map[string][]testCase, error) {
	suites := map[string][]testCase{}
	paths, _ := filepath.Glob(filepath.Join(data, "tests", "*"+trainSuffix))
	for _, path := range paths {
		err := eachRow(path, func(set string, decoder *json.Decoder) error {
			var r struct {
				Group string
				Tests []testCase
			}
			err := decoder.Decode(&r)
			suites[set+"/"+r.Group] = r.Tests
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return suites, nil
}

func readTestedBugs(data string) (tested []testedBug, err error) {
	suites, err := readSuites(data)
	if err != nil {
		return nil, err
	}
	bugs, err := readBugs(data, courseLanguage)
	for _, b := range bugs {
		if b.origin == whole && suites[b.group] != nil {
			tested = append(tested, testedBug{b, suites[b.group]})
		}
	}
	return tested, err
}

// rivalJobs shows a search half of each C bug's tests. Its passes are right if they pass the other half too.
func rivalJobs(ctx context.Context, o Options) (string, []job, error) {
	w, err := newSearcher(ctx, o)
	if err != nil {
		return "", nil, err
	}
	bugs, err := readTestedBugs(o.Data)
	var jobs []job
	for _, b := range bugs {
		run := func(ctx context.Context, m *models.Model) ([]byte, error) { return w.rivalExample(ctx, m, b) }
		jobs = append(jobs, modelJob(b.name, run))
	}
	return appt.Fit(), jobs, err
}

func caseName(i int) string { return fmt.Sprintf("%03d", i) }

// openSuite writes some of the cases in a new folder, and runs the program on them.
func openSuite(
	ctx context.Context, folder string, file *syntax.File, cases []testCase, shown func(int) bool,
) (*testrun.Suite, []testrun.TestReport, error) {
	folder, err := os.MkdirTemp(folder, "")
	for i, c := range cases {
		if name := filepath.Join(folder, caseName(i)); err == nil && shown(i) {
			err = errors.Join(
				os.WriteFile(name+".in", []byte(c.Stdin), 0o600),
				os.WriteFile(name+".out", []byte(c.Stdout), 0o600),
			)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	program := testrun.Target{
		Path:     filepath.Join(folder, courseFile),
		File:     file,
		Compiler: compiler.Options{Flags: courseFlags},
	}
	suite, err := testrun.Open(ctx, testrun.Tests{Examples: folder}, program, 300*time.Millisecond)
	if err != nil {
		return nil, nil, err
	}
	context.AfterFunc(ctx, suite.Close)
	outcomes, err := suite.Examine(ctx)
	return suite, outcomes, err
}

// exercise is a bug whose tests have been laid out: all of them, and the half that a search is shown.
type exercise struct {
	all     *testrun.Suite
	job     patching.Job // which lacks only its deadline
	patcher *patching.Patcher
	shown   []int
}

// setExercise lays a bug out in a folder, until the context ends. It returns nil if the bug does not build, if the
// tests miss it, or if its author's fix fails them. The model may be nil.
func (w searcher) setExercise(
	ctx context.Context, m *models.Model, b testedBug, folder string, tuning patching.Tuning, stride int,
) (*exercise, error) {
	all, outcomes, err := openSuite(ctx, folder, b.before, b.cases, func(int) bool { return true })
	failing := slices.IndexFunc(outcomes, func(o testrun.TestReport) bool { return o.Failure != "" })
	if err != nil || failing < 0 {
		return nil, ctx.Err()
	}
	fair, err := all.Confirm(ctx, b.after.Text)
	if !fair {
		return nil, err
	}
	isShown := func(i int) bool { return i%stride == 0 || i == failing }
	shown, outcomes, err := openSuite(ctx, folder, b.before, b.cases, isShown)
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
	patcher, err := w.patcher(ctx, m, b.bug)
	if patcher == nil {
		return nil, err
	}
	weights := patching.LineWeights(b.before, scores, outcomes, tuning)
	job := patching.Job{Suite: shown, Outcomes: outcomes, Weights: weights, Tuning: tuning}
	e := &exercise{all: all, job: job, patcher: patcher}
	for i := range b.cases {
		if isShown(i) {
			e.shown = append(e.shown, i)
		}
	}
	return e, nil
}

func (w searcher) rivalExample(ctx context.Context, m *models.Model, b testedBug) ([]byte, error) {
	const budget = 6 * time.Second
	folder, err := os.MkdirTemp("", "darn-lab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	ctx, cancel := context.WithCancel(ctx) // which closes the suites
	defer cancel()
	e, err := w.setExercise(ctx, m, b, folder, patching.DefaultTuning(), 2)
	if e == nil {
		return nil, err
	}
	mutationsOnly := *e.patcher
	mutationsOnly.Model = nil
	e.job.Deadline = time.Now().Add(budget)
	passes, _, err := mutationsOnly.Search(ctx, e.job)
	if err != nil || len(passes) == 0 {
		return nil, err
	}
	groups := patching.ByLine(passes)
	var labels, weights []float32
	for _, p := range slices.Concat(groups...) {
		right, err := e.all.Confirm(ctx, p.Edits.Apply(b.before.Text))
		if err != nil {
			return nil, err
		}
		labels = append(labels, feature.Flag(right))
		weights = append(weights, float32(e.job.Weights[p.Line.Index]))
	}
	return b.encodePatches(ctx, e.patcher, groups, vector("labels", labels), vector("lines", weights))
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
