package testrun

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
)

// Verdict is how a candidate did.
type Verdict uint8

// The verdicts. One that does not build fails.
const (
	Fails Verdict = iota
	Late          // it passed every test that it finished, but ran out of time
	Passes
)

// Passing reports which of some verdicts are passes.
func Passing(verdicts []Verdict) []bool {
	flags := make([]bool, len(verdicts))
	for i, verdict := range verdicts {
		flags[i] = verdict == Passes
	}
	return flags
}

// Result is how a candidate did, test by test.
type Result struct {
	Verdict Verdict
	// Passed names the tests that it passed, in the order that they ran. A command counts as one test.
	Passed []string
	// Attempts says how near it came on each example that it ran, by name. RunOptions.From asks for it.
	Attempts map[string]Attempt
}

// RunOptions says how thoroughly candidates are tested.
type RunOptions struct {
	Patient bool // allow each test much more time
	All     bool // go on past the first test that a candidate does not pass
	// From, if not nil, is how the version did that the candidates should improve on, and may be empty. The tests that
	// it fails run first, and a candidate goes on past a failure for as long as it is ahead.
	From map[string]Attempt
	// Each, if not nil, holds each candidate's own options, in place of these.
	Each []RunOptions

	instead *observation // if not nil, it is made in place of the tests
}

func (o RunOptions) of(candidate int) RunOptions {
	if o.Each == nil {
		return o
	}
	return o.Each[candidate]
}

const (
	maxWorkers = 8
	perBuild   = 60
	perCommand = 12
	// maxMerged bounds the source of one build, in bytes. Java refuses a method of over 64 kB of code.
	maxMerged = 100_000
)

func workers() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }

// WantsScreening reports whether candidates should be known to compile before they are tried. Where darn makes
// the build itself, a candidate that does not compile costs next to nothing.
func (s *Suite) WantsScreening() bool {
	isServed := s.first != nil && s.first.building.instead.served != nil
	return s.recipe.Build == nil && s.harness == nil && !isServed && !s.proven.Load()
}

// BatchSize is how many candidates are best tried at once.
func (s *Suite) BatchSize() int {
	if s.harness != nil {
		return workers() * perCommand
	}
	if s.recipe.Build != nil {
		return workers() * int(min(4+time.Second/(s.slowest+s.waited+time.Millisecond), perBuild))
	}
	each := s.timings.typical(s.slowest) + s.waited + time.Millisecond
	if s.proven.Load() {
		return workers() * int(min(1+3*time.Second/each, perBuild/2))
	}
	return workers() * int(min(1+3*time.Second/each, perCommand))
}

// Try is Run for a caller that needs only the verdicts.
func (s *Suite) Try(ctx context.Context, candidates []analysis.Edits, patient bool) ([]Verdict, error) {
	results, err := s.Run(ctx, candidates, RunOptions{Patient: patient})
	verdicts := make([]Verdict, len(results))
	for i, result := range results {
		verdicts[i] = result.Verdict
	}
	return verdicts, err
}

// Run runs the tests on candidates by the cheapest means, so one that passes still needs Confirm. If the
// context ends, the results so far come with its error.
func (s *Suite) Run(ctx context.Context, candidates []analysis.Edits, o RunOptions) ([]Result, error) {
	results := make([]Result, len(candidates))
	defer s.promoteCatchers(results)
	defer s.noteDissent(candidates, results)
	if err := s.prepareWorkspaces(ctx); err != nil {
		return results, err
	}
	batches, err := s.batches(candidates)
	if err != nil {
		return results, err
	}
	queue := make(chan []variant, len(batches))
	for _, batch := range batches {
		queue <- batch
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	for _, w := range s.workspaces {
		group.Go(func() error {
			for batch := range queue {
				if err := s.runBatch(ctx, w, batch, o, results); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return results, group.Wait()
}

// prepareWorkspaces opens a workspace for each worker, and starts a harness or a fork server in it if there is one.
func (s *Suite) prepareWorkspaces(ctx context.Context) error {
	if s.ready {
		return nil
	}
	s.ready = true
	for len(s.workspaces) < workers() {
		w, err := s.recipe.borrow()
		if err != nil {
			return err
		}
		s.workspaces = append(s.workspaces, w)
	}
	if s.isCommand && s.runner.Harness != nil {
		if err := s.startHarnesses(ctx); err != nil || s.harness != nil {
			return err
		}
	}
	if s.isCommand {
		if err := s.narrowTo(ctx, s.reading.Failures); err != nil || s.first != nil {
			return err
		}
	}
	if s.recipe.ForkServer == nil {
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, w := range s.workspaces {
		group.Go(func() error { return s.warmUp(ctx, w) })
	}
	return group.Wait()
}

// warmUp starts a fork server, and stops it again if it gives another status than a fresh interpreter did.
func (s *Suite) warmUp(ctx context.Context, w *workspace) error {
	w.startForkServer()
	if s.sample.text == "" && s.recipe.builder() != nil { // no run ended, and an empty text would not run at all
		return nil
	}
	if _, _, err := w.install(ctx, s.sample.text); err != nil {
		return err
	}
	for range 2 { // the first run finds what to import
		result, err := w.execute(ctx, s.sample.example, allowing(s.patience))
		if err != nil || result.Status != s.sample.status {
			w.stopResident()
			return err
		}
		if !s.isCommand {
			s.startUp.Store(int64(max(s.sample.busy-result.Busy, 0)))
		}
	}
	return nil
}

// batches groups the candidates that can share a build. Each of the others is a batch of its own, except that
// one which games the tests is left out, and so fails.
func (s *Suite) batches(candidates []analysis.Edits) (batches [][]variant, err error) {
	if s.runner.Chooser != nil && s.bodies == nil {
		s.bodies, err = bodies(s.file, s.runner.Chooser)
	}
	var shared []variant
	size := 0
	for i, edits := range candidates {
		if !s.guard.Allows(edits) {
			continue
		}
		v := variant{index: i, edits: edits.Narrowed(s.file.Text)}
		v.stretches = s.stretchesOf(v.edits)
		if v.stretches == nil || s.unmergeable.Load() || s.harness != nil {
			batches = append(batches, []variant{v})
			continue
		}
		shared = append(shared, v)
		size = max(size, v.stretches[len(v.stretches)-1].End-v.stretches[0].Start)
	}
	each := min((len(shared)-1)/workers()+1, maxMerged/(size+1))
	return append(slices.Collect(slices.Chunk(shared, max(each, 1))), batches...), err
}

// runBatch tests candidates that share a build, and leaves out those that break it.
func (s *Suite) runBatch(ctx context.Context, w *workspace, batch []variant, o RunOptions, results []Result) error {
	if len(batch) == 0 {
		return nil
	}
	if s.harness != nil {
		result, err := s.runInHarness(ctx, w, batch[0].edits, o.of(batch[0].index).Patient)
		results[batch[0].index] = result
		return err
	}
	text := batch[0].edits.Apply(s.file.Text)
	var owners map[int]int
	if len(batch) > 1 {
		text, owners = merged(s.file, s.runner.Chooser, batch)
	}
	output, built, err := w.install(ctx, text)
	if built && s.isCommand && len(batch) > 1 {
		output, built, err = s.prove(ctx, w)
	}
	if err != nil || !built && len(batch) == 1 {
		return err
	}
	if !built {
		if rest := withoutErrors(batch, owners, w.recipe.source, output); len(rest) < len(batch) {
			return s.runBatch(ctx, w, rest, o, results)
		}
		// A link error names no line, so the batch is halved.
		if err := s.runBatch(ctx, w, batch[:len(batch)/2], o, results); err != nil {
			return err
		}
		return s.runBatch(ctx, w, batch[len(batch)/2:], o, results)
	}
	for _, v := range batch {
		o := o.of(v.index)
		limit := s.limit(o.Patient)
		if len(batch) == 1 && s.isCommand && s.bodies != nil { // the command has yet to build it
			limit.Busy += 2 * max(s.slowest, s.building)
		}
		choice := fmt.Sprint(runner.ChoiceVariable, "=", v.index)
		switch {
		case o.instead != nil:
			o.instead.behaviours[v.index], err = s.watch(ctx, w, limit, o.instead.given, choice)
		case s.first != nil:
			results[v.index], err = s.judgeFirstTests(ctx, w, limit, len(batch) > 1, choice)
		case o.From != nil && !s.isCommand:
			results[v.index], err = s.assess(ctx, w, limit, o, choice)
		default:
			results[v.index], err = s.judge(ctx, w, limit, o.All, choice)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// judge runs the tests on what is installed. Unless all are wanted, it stops at the first that does not pass.
func (s *Suite) judge(
	ctx context.Context, w *workspace, limit sandbox.TimeLimit, all bool, env ...string,
) (Result, error) {
	result := Result{Verdict: Passes}
	for _, e := range s.examples {
		run, err := w.execute(ctx, e, limit, env...)
		switch {
		case err != nil:
			return Result{Verdict: Fails, Passed: result.Passed}, err
		case run.Late:
			result.Verdict = min(result.Verdict, Late)
		case s.passes(e, run):
			result.Passed = append(result.Passed, e.name)
		default:
			result.Verdict = Fails
			if s.isCommand && s.first == nil {
				s.timings.record(run.Busy)
			}
		}
		if result.Verdict != Passes && !all {
			break
		}
	}
	return result, nil
}
