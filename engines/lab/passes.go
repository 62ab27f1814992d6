package lab

import (
	"context"
	"encoding/json"
	"time"

	"darn/analysis"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// passesFolder is named for the form of a passList.
const passesFolder = "1"

// passList is what one search found for a bug. The search saw a quarter of the tests, so the patches that would pass
// any larger choice of tests can be picked out later, with no further search.
type passList struct {
	Seen    []int // the tests that the search saw
	Patches []patch.Patch
	Passed  [][]bool // for each patch, whether it passes each of the problem's tests
	Tried   int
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
		jobs = append(jobs, b.job(w.passExample))
	}
	return passesFolder, jobs, err
}

// job makes a file of JSON, with the help of a scratch folder.
func (b testedBug) job(run func(ctx context.Context, b testedBug, folder string) ([]byte, error)) job {
	return job{name: b.name + ".json", run: func(ctx context.Context, _ *models.Model) ([]byte, error) {
		return inFolder(ctx, func(ctx context.Context, folder string) ([]byte, error) { return run(ctx, b, folder) })
	}}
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

func (w searcher) passExample(ctx context.Context, b testedBug, folder string) ([]byte, error) {
	// A search is bounded by its tries and not by the clock, so that a busy machine gives the same lists.
	const maxTries, maxPasses = 500, 24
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
	results, err := e.all.Run(ctx, editsOf(list.Patches), testrun.RunOptions{All: true})
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		list.Passed = append(list.Passed, b.passed(result))
	}
	return json.Marshal(list)
}

func editsOf(patches []patch.Patch) []analysis.Edits {
	edits := make([]analysis.Edits, len(patches))
	for i, p := range patches {
		edits[i] = p.Edits
	}
	return edits
}
