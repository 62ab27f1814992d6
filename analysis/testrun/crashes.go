package testrun

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"darn/analysis/crash"
	"darn/analysis/execution"
)

// ending is how a failing example's run came to an end.
type ending uint8

const (
	finished ending = iota
	crashedOut
	ranOn // it passed the limit on time or on output
)

const (
	maxExplained = 3
	// A run that crashed is given ample time to do so again. One that ran on needs only to reach its loop.
	crashWithin = 20 * time.Second
	loopWithin  = time.Second
)

var particulars = regexp.MustCompile(`-?\d+|'[^']*'|"[^"]*"`)

// Explain sets Crash in the reports of up to three examples that fail in different ways, by running each again under
// the language's tracer. It follows Examine. A program that cannot be traced is no error, since its reports stand.
func (s *Suite) Explain(ctx context.Context, reports []TestReport) error {
	chosen := s.worthTracing(reports)
	if len(chosen) == 0 {
		return nil
	}
	program, err := execution.Build(ctx, execution.Target{Path: s.path, File: s.file, Compiler: s.compiler})
	if _, refused := errors.AsType[*execution.BuildError](err); refused || errors.Is(err, execution.ErrUntraceable) {
		return nil
	}
	if err != nil {
		return err
	}
	defer program.Close()
	for _, report := range chosen {
		if err := s.trace(ctx, program, report); err != nil {
			return err
		}
	}
	return nil
}

// worthTracing picks one report for each way of crashing. With none, it picks the first with wrong output, if a
// sanitizer may find undefined behaviour behind that.
func (s *Suite) worthTracing(reports []TestReport) (chosen []*TestReport) {
	if s.isCommand {
		return nil
	}
	seen := map[string]bool{}
	for i, report := range reports {
		way := particulars.ReplaceAllString(report.Failure, "")
		if report.ending != finished && !seen[way] && len(chosen) < maxExplained {
			seen[way] = true
			chosen = append(chosen, &reports[i])
		}
	}
	if first := slices.IndexFunc(reports, failed); chosen == nil && first >= 0 && s.runner.Sanitizer != nil {
		return []*TestReport{&reports[first]}
	}
	return chosen
}

func (s *Suite) trace(ctx context.Context, program *execution.Program, report *TestReport) error {
	e := s.examples[slices.IndexFunc(s.examples, func(e example) bool { return e.name == report.Name })]
	limit := crashWithin
	if report.ending != crashedOut {
		limit = loopWithin
	}
	found, err := program.Replay(ctx, execution.Input{Text: e.input}, limit)
	if err != nil || found == nil {
		return err
	}
	wasStopped := found.Kind == crash.EndlessLoop || found.Kind == crash.StillRunning
	if wasStopped && report.ending != ranOn {
		return nil // it was only slower this time
	}
	report.Crash = found
	own, _ := filepath.Abs(s.path) // the build has done the same
	for _, frame := range found.Calls {
		if frame.Path == own && !slices.Contains(report.Blamed, frame.Line) {
			report.Blamed = append(report.Blamed, frame.Line)
		}
	}
	return nil
}
