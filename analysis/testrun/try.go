package testrun

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Verdict is how a candidate did.
type Verdict uint8

// The verdicts. One that does not build fails.
const (
	Fails Verdict = iota
	Late          // it passed every test that it finished, but ran out of time
	Passes
)

// Result is how a candidate did, test by test.
type Result struct {
	Verdict Verdict
	// Passed names the tests that it passed, in the order that they ran. A command counts as one test.
	Passed []string
}

// RunOptions says how thoroughly candidates are tested.
type RunOptions struct {
	Patient bool // allow each test much more time
	All     bool // go on past the first test that a candidate does not pass
}

const (
	maxWorkers = 8
	perBuild   = 40
	perCommand = 12
	// maxMerged bounds the source of one build, in bytes. Java refuses a method of over 64 kB of code.
	maxMerged = 100_000
)

func workers() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }

// WantsScreening reports whether candidates should be known to compile before they are tried. Where darn makes
// the build, one that does not costs next to nothing.
func (s *Suite) WantsScreening() bool { return s.recipe.build == nil && s.junit == nil }

// BatchSize is how many candidates are best tried at once.
func (s *Suite) BatchSize() int {
	if s.junit != nil {
		return workers() * perCommand
	}
	if s.recipe.build != nil {
		return workers() * int(min(4+time.Second/(s.usual+time.Millisecond), perBuild))
	}
	return workers() * int(min(1+3*time.Second/(s.pace.typical(s.usual)+time.Millisecond), perCommand))
}

// limit is scaled to the program's own runs, since candidates that never end are much of a search's cost.
func (s *Suite) limit(patient bool) time.Duration {
	const margin, factor = 20 * time.Millisecond, 3
	if patient {
		return 10*margin + 2*factor*s.usual
	}
	return margin + factor*s.pace.typical(s.usual)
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
	if err := s.staff(ctx); err != nil {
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
	for _, r := range s.rooms {
		group.Go(func() error {
			for batch := range queue {
				if err := s.tryTogether(ctx, r, batch, o, results); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return results, group.Wait()
}

// staff opens a room for each worker, and warms each with a run of the program. A warm interpreter that gives
// another status than a cold one is not used.
func (s *Suite) staff(ctx context.Context) error {
	if s.staffed {
		return nil
	}
	for s.staffed = true; len(s.rooms) < workers(); {
		r, err := s.recipe.open()
		if err != nil {
			return err
		}
		s.rooms = append(s.rooms, r)
	}
	if s.isCommand && s.file.Language == syntax.Java {
		return s.warmJUnit(ctx)
	}
	if s.recipe.python == nil {
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, r := range s.rooms {
		group.Go(func() error {
			r.warmUp()
			_, _, err := r.install(ctx, s.sample.text)
			for i := 0; i < 2 && err == nil; i++ { // the first run finds what to import
				result, failure := r.execute(ctx, s.sample.example, s.patience)
				if err = failure; result.Status != s.sample.status {
					r.cool()
					break
				}
			}
			return err
		})
	}
	return group.Wait()
}

func (s *Suite) batches(candidates []analysis.Edits) (batches [][]variant, err error) {
	if _, merges := choosers[s.file.Language]; merges && s.bodies == nil {
		s.bodies, err = bodies(s.file)
	}
	var shared []variant
	size := 0
	for i, edits := range candidates {
		inside := slices.IndexFunc(s.bodies, func(body analysis.Span) bool {
			return body.Start < edits[0].Start && edits[len(edits)-1].End < body.End
		})
		if inside < 0 || s.unmergeable.Load() || s.junit != nil {
			batches = append(batches, []variant{{index: i, edits: edits}})
			continue
		}
		shared = append(shared, variant{i, s.bodies[inside], edits})
		size = max(size, s.bodies[inside].End-s.bodies[inside].Start)
	}
	each := min((len(shared)-1)/workers()+1, maxMerged/(size+1))
	return append(slices.Collect(slices.Chunk(shared, max(each, 1))), batches...), err
}

func (s *Suite) tryTogether(ctx context.Context, r *room, batch []variant, o RunOptions, results []Result) error {
	if len(batch) == 0 {
		return nil
	}
	if s.junit != nil {
		verdict, err := s.tryInJVM(ctx, r, batch[0].edits, o.Patient)
		results[batch[0].index].Verdict = verdict
		if verdict == Passes {
			results[batch[0].index].Passed = []string{s.examples[0].name}
		}
		return err
	}
	slices.SortStableFunc(batch, func(a, b variant) int { return a.body.Start - b.body.Start })
	text, lines := batch[0].edits.Apply(s.file.Text), []analysis.Span(nil)
	if len(batch) > 1 {
		text, lines = merged(s.file, batch)
	}
	said, built, err := r.install(ctx, text)
	if built && s.isCommand && len(batch) > 1 {
		said, built, err = s.prove(ctx, r)
	}
	if err != nil || !built && len(batch) == 1 {
		return err
	}
	if !built {
		if rest := innocent(batch, lines, said); len(rest) < len(batch) {
			return s.tryTogether(ctx, r, rest, o, results)
		}
		if err := s.tryTogether(ctx, r, batch[:len(batch)/2], o, results); err != nil { // a link error names no line
			return err
		}
		return s.tryTogether(ctx, r, batch[len(batch)/2:], o, results)
	}
	for _, v := range batch {
		limit := s.limit(o.Patient)
		if len(batch) == 1 && s.isCommand && s.bodies != nil { // the command has yet to build it
			limit += 2 * s.usual
		}
		if results[v.index], err = s.judge(ctx, r, limit, o.All, fmt.Sprint(choiceVariable, "=", v.index)); err != nil {
			return err
		}
	}
	return nil
}

// judge runs the tests on what is installed. Unless all are wanted, it stops at the first that does not pass.
func (s *Suite) judge(ctx context.Context, r *room, limit time.Duration, all bool, env ...string) (Result, error) {
	result := Result{Verdict: Passes}
	for _, e := range s.examples {
		run, err := r.execute(ctx, e, limit, env...)
		switch {
		case err != nil:
			return Result{Verdict: Fails, Passed: result.Passed}, err
		case run.Late:
			result.Verdict = min(result.Verdict, Late)
		case s.passes(e, run):
			result.Passed = append(result.Passed, e.name)
		default:
			result.Verdict = Fails
			if s.isCommand {
				s.pace.record(run.Took)
			}
		}
		if result.Verdict != Passes && !all {
			break
		}
	}
	return result, nil
}
