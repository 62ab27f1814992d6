package testrun

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis/internal/frameworks"
	"darn/analysis/internal/sandbox"
)

// A candidate first meets only the tests that the program fails, and those that have caught an earlier candidate.

const (
	maxFirstFailing = 3
	maxFirstTests   = 12
	// slowCommand is the processor time beyond which only Confirm runs all of a command's tests.
	slowCommand = 2 * time.Second
)

// commandLine is a command, and what the fork server's interpreter would be given for it, if that can run it.
type commandLine struct {
	text   string
	served []string
}

// firstTests is a command that has been seen to run some tests alone.
type firstTests struct {
	tests           []frameworks.Failure
	building, again example // as in frameworks.Narrowing
	catchers        int     // how many of the tests pass on the program
}

// IsSlow reports whether Confirm takes seconds.
func (s *Suite) IsSlow() bool { return s.isCommand && max(s.slowest, s.building) > slowCommand }

// quickest returns the cheapest run of a command that builds the program and starts it.
func (s *Suite) quickest() example {
	if s.first == nil {
		return example{}
	}
	return s.first.building
}

func (s *Suite) narrowed(command string) example {
	line := &commandLine{text: command}
	own, server := s.recipe.ForkServer, forkServerFor(command)
	if own != nil && server != nil && slices.Equal(own.Interpreter, server.Interpreter) {
		line.served = server.Arguments
	}
	return example{instead: line}
}

func (s *Suite) narrowings(tests []frameworks.Failure) []frameworks.Narrowing {
	exists := func(file string) bool {
		_, missing := fs.Stat(s.workspaces[0].Work.FS(), path.Clean(file))
		return missing == nil
	}
	return s.reading.Narrow(s.examples[0].name, tests, exists)
}

// narrowTo looks for a command that runs only a few of the failures, and fails as they did.
func (s *Suite) narrowTo(ctx context.Context, failures []frameworks.Failure) error {
	return s.adopt(ctx, failures[:min(len(failures), maxFirstFailing)], 0)
}

// adopt makes some tests the first, if a way to run them alone works in every workspace. The catchers come last.
func (s *Suite) adopt(ctx context.Context, tests []frameworks.Failure, catchers int) error {
	for _, n := range s.narrowings(tests) {
		first := &firstTests{tests, s.narrowed(n.Command), s.narrowed(n.Again), catchers}
		times := make([]time.Duration, len(s.workspaces))
		group, ctx := errgroup.WithContext(ctx)
		for i, w := range s.workspaces {
			group.Go(func() (err error) {
				times[i], err = s.rehearse(ctx, w, first)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		if slices.Min(times) > 0 {
			s.first = first
			for range timingsKept {
				s.timings.record(slices.Max(times))
			}
			return nil
		}
	}
	return nil
}

// rehearse runs the first tests on the program, and returns their processor time. That is zero unless one of them fails
// as it did among the rest. A fork server under which none does is stopped.
func (s *Suite) rehearse(ctx context.Context, w *workspace, first *firstTests) (time.Duration, error) {
	if _, _, err := w.install(ctx, s.file.Text); err != nil {
		return 0, err
	}
	if first.building.instead.served != nil && !w.wasStarted {
		w.startForkServer()
	}
	var result sandbox.Result
	for _, e := range []example{first.building, first.again} { // the first run builds, or finds what to import
		var err error
		result, err = w.execute(ctx, e, allowing(s.patience))
		if err != nil {
			return 0, err
		}
		isExpected := func(f frameworks.Failure) bool {
			return slices.ContainsFunc(first.tests, func(test frameworks.Failure) bool { return test.Name == f.Name })
		}
		if slices.ContainsFunc(w.reading(result).Failures, isExpected) {
			continue
		}
		if w.resident == nil {
			return 0, nil
		}
		w.stopResident()
		busy, err := s.rehearse(ctx, w, first)
		w.wasStarted = busy > 0 // otherwise the fault was not the server's, and it may start again
		return busy, err
	}
	return max(result.Busy, time.Millisecond), nil
}

// judgeFirstTests runs the first tests on what is installed, and then the whole command if that is quick.
func (s *Suite) judgeFirstTests(
	ctx context.Context, w *workspace, limit sandbox.TimeLimit, isBuilt bool, env ...string,
) (Result, error) {
	e := s.first.building
	if isBuilt {
		e = s.first.again
	}
	// A test that passes runs on past the assertion at which it was timed.
	more := max(s.slowest/10, 200*time.Millisecond) + time.Duration(s.first.catchers)*s.slowest/10
	limit.Busy += more
	limit.Waiting += more
	run, err := w.execute(ctx, e, limit, env...)
	switch {
	case err != nil:
		return Result{Verdict: Fails}, err
	case run.Late:
		return Result{Verdict: Late}, nil
	case !s.passes(e, run):
		s.timings.record(run.Busy)
		return Result{Verdict: Fails}, nil
	case s.IsSlow():
		return Result{Verdict: Passes, Passed: []string{s.examples[0].name}}, nil
	}
	return s.judge(ctx, w, allowing(s.patience), false, env...)
}

// learn adds a test that has caught a candidate to the first tests, since it is likely to catch that one's rivals.
func (s *Suite) learn(ctx context.Context, w *workspace, run sandbox.Result) error {
	if s.harness == nil && (s.first == nil || len(s.first.tests) >= maxFirstTests) {
		return nil
	}
	caught := w.reading(run).Failures
	caught = caught[:min(len(caught), 2)]
	if s.harness != nil {
		s.harness.catchers = append(s.harness.catchers, caught...)
		s.harness.list(s.reading.Failures, s.neighbours)
		return nil
	}
	if isFair, err := s.runAlone(ctx, caught); !isFair {
		return err
	}
	return s.adopt(ctx, slices.Concat(s.first.tests, caught), s.first.catchers+len(caught))
}

// runAlone reports whether some tests do on their own as they did among the rest. One that needs another to run before
// it would fail every candidate.
func (s *Suite) runAlone(ctx context.Context, tests []frameworks.Failure) (bool, error) {
	passing := slices.DeleteFunc(slices.Clone(tests), func(test frameworks.Failure) bool {
		return slices.ContainsFunc(s.reading.Failures, func(f frameworks.Failure) bool { return f.Name == test.Name })
	})
	w := s.workspaces[0]
	if _, _, err := w.install(ctx, s.file.Text); err != nil {
		return false, err
	}
	for _, n := range s.narrowings(passing) {
		run, err := w.execute(ctx, s.narrowed(n.Command), allowing(s.patience))
		if err != nil || s.passes(example{}, run) {
			return err == nil, err
		}
	}
	return len(tests) > 0 && len(passing) == 0, nil
}

// catches reports whether a text fails a test that was learned since it may have been tried.
func (s *Suite) catches(ctx context.Context, text string) (bool, error) {
	if s.harness != nil && len(s.harness.catchers) > 0 {
		answer, err := s.harness.ask(ctx, s.workspaces[0], text, s.patience/2, s.patience)
		return answer == "fails", err
	}
	if s.first == nil || s.first.catchers == 0 {
		return false, nil
	}
	w := s.workspaces[0]
	if _, _, err := w.install(ctx, text); err != nil {
		return false, err
	}
	run, err := w.execute(ctx, s.first.building, allowing(s.patience))
	return !s.passes(s.first.building, run), err
}
