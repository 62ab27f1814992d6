package lab

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// passList is what one search found for a bug. The search saw a quarter of the tests, so the patches that would pass
// any larger choice of tests can be picked out later, with no further search.
type passList struct {
	Seen    []int // the tests that the search saw
	Patches []patch.Patch
	Passed  [][]bool // for each patch, whether it passes each of the problem's tests
	Tried   int
}

// readCourseBugs returns the C bugs of any size that have tests, shuffled, and only so many of each problem.
func readCourseBugs(data string) (bugs []testedBug, err error) {
	const perProblem = 20
	suites, err := readSuites(data)
	if err != nil {
		return nil, err
	}
	rows, err := readRows(data, "bugs")
	if err != nil {
		return nil, err
	}
	for _, r := range rows {
		if !fromCourse(r.Language) || suites[r.Group] == nil {
			continue
		}
		p, err := r.parse()
		if err != nil {
			return nil, err
		}
		b := bug{pair: p, name: digest(r.Buggy, r.Fixed), group: r.Group, origin: whole}
		bugs = append(bugs, testedBug{b, suites[r.Group]})
	}
	slices.SortFunc(bugs, func(a, b testedBug) int { return strings.Compare(a.name, b.name) })
	taken := map[string]int{}
	return slices.DeleteFunc(bugs, func(b testedBug) bool {
		taken[b.group]++
		return taken[b.group] > perProblem
	}), nil
}

// passJobs searches each bug with no model, and records how each patch that passed does on every test.
func passJobs(ctx context.Context, o Options) (string, []job, error) {
	w, err := newTestSearcher(ctx, o)
	if err != nil {
		return "", nil, err
	}
	bugs, err := readCourseBugs(o.Data)
	var jobs []job
	for _, b := range bugs {
		run := func(ctx context.Context, _ *models.Model) ([]byte, error) { return w.passExample(ctx, b) }
		jobs = append(jobs, job{name: b.name + ".json", run: run})
	}
	return "1", jobs, err
}

// newTestSearcher uses the shipped weights of the small edits, unless it is given each fold's.
func newTestSearcher(ctx context.Context, o Options) (searcher, error) {
	if o.Folds != "" {
		return newSearcher(ctx, o)
	}
	w, err := newBareSearcher(ctx, o)
	if err != nil {
		return w, err
	}
	shipped, err := mutation.Shipped()
	w.folds = []*mutation.Weights{shipped}
	return w, err
}

func (w searcher) passExample(ctx context.Context, b testedBug) ([]byte, error) {
	// A search is bounded by its tries and not by the clock, so that a busy machine gives the same lists.
	const maxTries, maxPasses = 400, 32
	folder, err := os.MkdirTemp("", "darn-lab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	ctx, cancel := context.WithCancel(ctx) // which closes the suites
	defer cancel()
	tuning := patching.DefaultTuning()
	tuning.Search.MaxPasses = maxPasses
	tuning.Search.RivalTime = time.Hour
	e, err := w.setExercise(ctx, nil, b, folder, tuning, 4)
	if e == nil {
		return nil, err
	}
	searching, stop := context.WithCancel(ctx)
	defer stop()
	e.job.Deadline = time.Now().Add(5 * time.Minute)
	e.job.Progress = func(tried, _ int) {
		if tried >= maxTries {
			stop()
		}
	}
	list := passList{Seen: e.shown}
	list.Patches, list.Tried, err = e.patcher.Search(searching, e.job)
	if err != nil && searching.Err() == nil {
		return nil, err
	}
	edits := make([]analysis.Edits, len(list.Patches))
	for i, p := range list.Patches {
		edits[i] = p.Edits
	}
	results, err := e.all.Run(ctx, edits, testrun.RunOptions{All: true})
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		passed := make([]bool, len(b.cases))
		for i := range passed {
			passed[i] = slices.Contains(result.Passed, caseName(i)+".in")
		}
		list.Passed = append(list.Passed, passed)
	}
	return json.Marshal(list)
}
