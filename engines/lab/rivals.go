package lab

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darn/analysis/testrun"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching"
	"darn/engines/internal/patching/luck"
	"darn/models"
)

// rivalsFolder is named for the form of a rivalList.
const rivalsFolder = "1"

// rivalList is the patches that pass one choice of a bug's tests, and what they do on new inputs.
type rivalList struct {
	luck.Evidence
	IsHalf bool   // the choice is every second test and the first that fails, as in the published figures
	Right  []bool // whether each patch passes the other tests too
	Agrees []bool // and whether it also does what the solutions do on the new inputs
}

// earlier reads what an earlier export wrote for a bug. It reports false if that is missing or empty.
func (b testedBug) earlier(o Options, kind, folder string, value any) bool {
	data, err := os.ReadFile(filepath.Join(o.Out, kind, folder, b.name+".json"))
	return err == nil && json.Unmarshal(data, value) == nil
}

// rivalJobs makes several lists from each search that the export of passes has made.
func rivalJobs(ctx context.Context, o Options) (string, []job, error) {
	w, err := newTestSearcher(ctx, o)
	if err != nil {
		return "", nil, err
	}
	solutions, err := readSolutions(o.Data)
	if err != nil {
		return "", nil, err
	}
	bugs, err := readCourseBugs(o.Data)
	var jobs []job
	for _, b := range bugs {
		var found passList
		if b.earlier(o, "passes", passesFolder, &found) && len(found.Patches) > 0 {
			jobs = append(jobs, b.job(func(ctx context.Context, b testedBug, folder string) ([]byte, error) {
				return w.rivalExample(ctx, b, folder, found, solutions[b.group])
			}))
		}
	}
	return rivalsFolder, jobs, err
}

// choices returns the sets of tests that lists are made for: the usual half, what the search saw, and another half.
func (b testedBug) choices(seen []int) [][]int {
	half, other := slices.Clone(seen), slices.Clone(seen)
	for i := range b.cases {
		switch {
		case slices.Contains(seen, i):
		case i%2 == 0:
			half = append(half, i)
		case i%4 == 1:
			other = append(other, i)
		}
	}
	if len(half) == len(seen) {
		return [][]int{half}
	}
	return [][]int{half, seen, other}
}

func (w searcher) rivalExample(
	ctx context.Context, b testedBug, folder string, found passList, solutions []string,
) ([]byte, error) {
	patcher, err := w.patcher(ctx, nil, b.bug)
	if patcher == nil {
		return nil, err
	}
	var lists []rivalList
	for turn, shown := range b.choices(found.Seen) {
		var passes []patch.Patch
		isRight := map[string]bool{}
		for i, p := range found.Patches {
			if !slices.ContainsFunc(shown, func(test int) bool { return !found.Passed[i][test] }) {
				passes = append(passes, p)
				isRight[p.Edits.Apply(b.before.Text)] = !slices.Contains(found.Passed[i], false)
			}
		}
		if len(passes) == 0 {
			continue
		}
		job := patching.Job{Deadline: time.Now().Add(time.Hour)}
		job.Suite, job.Outcomes, err = b.openSuite(ctx, folder, shown)
		if err != nil {
			return nil, ctx.Err() // a program that reads unset memory may not fail in the same way twice
		}
		passes = slices.DeleteFunc(passes, func(p patch.Patch) bool { return !job.Suite.Allows(p.Edits) })
		list := rivalList{IsHalf: turn == 0}
		list.Evidence, err = patcher.Observe(ctx, job, passes)
		if err != nil {
			return nil, err
		}
		for _, p := range list.Patches {
			list.Right = append(list.Right, isRight[p.Edits.Apply(b.before.Text)])
		}
		if err := list.consult(ctx, job.Suite, b.witnesses(solutions)); err != nil {
			return nil, err
		}
		if len(list.Patches) > 0 {
			lists = append(lists, list)
		}
	}
	return json.Marshal(lists)
}

// witnesses returns the author's own fix, and another's solution if there is one.
func (b testedBug) witnesses(solutions []string) []string {
	other := slices.IndexFunc(solutions, func(text string) bool { return text != b.after.Text })
	if other < 0 {
		return []string{b.after.Text}
	}
	return []string{b.after.Text, solutions[other]}
}

// consult finds which right patches do what all the witnesses do, on each new input on which those agree.
func (l *rivalList) consult(ctx context.Context, suite *testrun.Suite, witnesses []string) error {
	l.Agrees = slices.Clone(l.Right)
	count := 0
	for _, runs := range l.Patched {
		count = max(count, len(runs))
	}
	if count == 0 || !slices.Contains(l.Right, true) {
		return nil
	}
	var answers [][]testrun.Behaviour
	for _, text := range witnesses {
		runs, err := suite.Observe(ctx, text, suite.Nearby(count), testrun.ObserveOptions{})
		if err != nil || len(runs) < count {
			return err
		}
		answers = append(answers, runs)
	}
	for at, want := range answers[0] {
		last := answers[len(answers)-1][at]
		if want.Crashed || want.Late || last.Crashed || last.Late || last.Output != want.Output {
			continue
		}
		for i, runs := range l.Patched {
			if at < len(runs) && (runs[at].Crashed || runs[at].Late || runs[at].Output != want.Output) {
				l.Agrees[i] = false
			}
		}
	}
	return nil
}

// eachRivalry calls a function for each bug that the export of rivals has lists for.
func eachRivalry(o Options, use func(b testedBug, lists []rivalList)) error {
	bugs, err := readCourseBugs(o.Data)
	for _, b := range bugs {
		var lists []rivalList
		if b.earlier(o, "rivals", rivalsFolder, &lists) && len(lists) > 0 {
			for i := range lists {
				lists[i].File = b.before
			}
			use(b, lists)
		}
	}
	return err
}

// luckJobs writes the measures of every list's patches.
func luckJobs(_ context.Context, o Options) (folder string, jobs []job, err error) {
	err = eachRivalry(o, func(b testedBug, lists []rivalList) {
		run := func(context.Context, *models.Model) ([]byte, error) { return b.luckExample(lists) }
		jobs = append(jobs, job{name: b.name + ".safetensors", run: run})
	})
	return luck.Fit, jobs, err
}

func (b testedBug) luckExample(lists []rivalList) ([]byte, error) {
	read := chooseRead(lists)
	var measures [][]float32
	var labels, agreements, owners, halves, readings []float32
	for n, list := range lists {
		for i, row := range list.Measures() {
			measures = append(measures, luck.Values(row))
			labels = append(labels, feature.Flag(list.Right[i]))
			agreements = append(agreements, feature.Flag(list.Agrees[i]))
			owners = append(owners, float32(n))
			halves = append(halves, feature.Flag(list.IsHalf))
			readings = append(readings, float32(indexOf(read, list.Patches[i])))
		}
	}
	var names []string
	var signs, behavioural []float32
	for _, m := range lists[0].Measures()[0] {
		names = append(names, m.Name)
		signs = append(signs, float32(m.Sign))
		behavioural = append(behavioural, feature.Flag(m.OfBehaviour))
	}
	about := b.metadata(luck.Fit)
	about["names"] = strings.Join(names, "\n")
	return safetensors(about, feature.Matrix("measures", measures), vector("labels", labels),
		vector("agrees", agreements), vector("list", owners), vector("half", halves), vector("reading", readings),
		vector("signs", signs), vector("behavioural", behavioural))
}

func indexOf(patches []patch.Patch, p patch.Patch) int {
	return slices.IndexFunc(patches, func(other patch.Patch) bool { return slices.Equal(other.Edits, p.Edits) })
}
