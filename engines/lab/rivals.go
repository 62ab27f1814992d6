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
	"darn/engines/internal/patching/appt"
	"darn/engines/internal/patching/search"
	"darn/models"
)

type testCase struct{ Stdin, Stdout string }

// rivalJobs shows a search half of the tests of each of the courses' bugs.
// A patch that passes them is right if it passes the other half too.
func rivalJobs(ctx context.Context, o Options) (string, []job, error) {
	w, err := newSearcher(ctx, o)
	if err != nil {
		return "", nil, err
	}
	suites := map[string][]testCase{}
	paths, _ := filepath.Glob(filepath.Join(o.Data, "tests", "*"+trainSuffix))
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
			return "", nil, err
		}
	}
	bugs, err := readBugs(o.Data, courseLanguage)
	var jobs []job
	for _, b := range bugs {
		if b.origin == whole && suites[b.group] != nil {
			jobs = append(jobs, modelJob(b.name, func(ctx context.Context, m *models.Model) ([]byte, error) {
				return w.rivalExample(ctx, m, b, suites[b.group])
			}))
		}
	}
	return appt.Fit(), jobs, err
}

// openSuite writes some of the cases in a new folder, and runs the program on them.
func openSuite(
	ctx context.Context, folder string, file *syntax.File, cases []testCase, shown func(int) bool,
) (*testrun.Suite, []testrun.Outcome, error) {
	folder, err := os.MkdirTemp(folder, "")
	for i, c := range cases {
		if name := filepath.Join(folder, fmt.Sprintf("%03d", i)); err == nil && shown(i) {
			err = errors.Join(
				os.WriteFile(name+".in", []byte(c.Stdin), 0o600),
				os.WriteFile(name+".out", []byte(c.Stdout), 0o600),
			)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	program := testrun.Program{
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

func (w searcher) rivalExample(ctx context.Context, m *models.Model, b bug, cases []testCase) ([]byte, error) {
	const budget = 6 * time.Second
	folder, err := os.MkdirTemp("", "darn-lab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	ctx, cancel := context.WithCancel(ctx) // which closes the suites
	defer cancel()
	all, outcomes, err := openSuite(ctx, folder, b.before, cases, func(int) bool { return true })
	failing := slices.IndexFunc(outcomes, func(o testrun.Outcome) bool { return o.Failure != "" })
	if err != nil || failing < 0 {
		return nil, ctx.Err() // it does not build, or the tests miss its bug
	}
	if fair, err := all.Confirm(ctx, b.after.Text); !fair {
		return nil, err
	}
	job := search.Job{Progress: func(int, int) {}}
	shown := func(i int) bool { return i%2 == 0 || i == failing }
	job.Suite, job.Outcomes, err = openSuite(ctx, folder, b.before, cases, shown)
	if err != nil {
		return nil, err
	}
	job.Weights, err = lineWeights(ctx, m, b.before, job.Outcomes)
	if err != nil {
		return nil, err
	}
	job.Program, err = w.study(b)
	if err != nil {
		return nil, err
	}
	job.Deadline = time.Now().Add(budget)
	passes, _, err := search.Search(ctx, job)
	if err != nil || len(passes) == 0 {
		return nil, err
	}
	results := search.Describe(m, passes)
	var labels, weights []float32
	for _, r := range results {
		for _, p := range r.Patches {
			right, err := all.Confirm(ctx, r.Site.Edits(p.Draft).Apply(b.before.Text))
			if err != nil {
				return nil, err
			}
			labels = append(labels, feature.Flag(right))
			weights = append(weights, float32(job.Weights[r.Site.Index]))
		}
	}
	return encodePatches(ctx, m, b.metadata(appt.Fit()), results, vector("labels", labels), vector("lines", weights))
}

func lineWeights(
	ctx context.Context, m *models.Model, file *syntax.File, outcomes []testrun.Outcome,
) ([]float64, error) {
	found, err := checks.Find(file, nil)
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
	return search.Weigh(file, scores, outcomes), nil
}
