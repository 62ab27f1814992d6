package testrun

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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
	var program *execution.Program
	defer func() {
		if program != nil {
			program.Close()
		}
	}()
	built := ""
	for i, report := range chosen {
		if i > 0 && s.isOverdue() {
			break
		}
		e := s.examples[slices.IndexFunc(s.examples, func(e example) bool { return e.name == report.Name })]
		if text := s.textFor(e); program == nil || text != built {
			next, err := s.buildTraced(ctx, text)
			if next == nil {
				return err
			}
			if program != nil {
				program.Close()
			}
			program = next
			built = text
		}
		if err := s.trace(ctx, program, e, report); err != nil {
			return err
		}
	}
	return nil
}

// textFor returns the program that makes an example's run. A doctest's ends with its call.
func (s *Suite) textFor(e example) string {
	if e.call == nil {
		return s.file.Text
	}
	return s.runner.Doctests.AsProgram(s.file.Text, *e.call)
}

// buildTraced returns nil for a program that cannot be traced.
func (s *Suite) buildTraced(ctx context.Context, text string) (*execution.Program, error) {
	file, err := s.file.Language.Parse(text)
	if err != nil {
		return nil, err
	}
	program, err := execution.Build(ctx, execution.Target{Path: s.path, File: file, Compiler: s.compiler})
	if _, refused := errors.AsType[*execution.BuildError](err); refused || errors.Is(err, execution.ErrUntraceable) {
		return nil, nil
	}
	return program, err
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

func (s *Suite) trace(ctx context.Context, program *execution.Program, e example, report *TestReport) error {
	limit := crashWithin
	if report.ending != crashedOut {
		limit = loopWithin
	}
	input := execution.Input{Text: e.input, Args: e.args, Furnish: e.files.copyTo}
	if e.call != nil {
		input.Text = ""
	}
	found, err := program.Replay(ctx, input, limit)
	if _, refused := errors.AsType[*execution.BuildError](err); refused {
		return nil // a doctest may expect a syntax error
	}
	if err == nil && found == nil && report.ending == crashedOut {
		found, err = program.Recreate(ctx, input, report.status)
	}
	if err != nil || found == nil {
		return err
	}
	wasStopped := found.Kind == crash.EndlessLoop || found.Kind == crash.StillRunning
	if wasStopped && report.ending != ranOn {
		return nil // it was only slower this time
	}
	own, _ := filepath.Abs(s.path) // the build has done the same
	if e.call != nil {
		last := s.file.Lines.At(len(strings.TrimRight(s.file.Text, "\r\n")))
		isCall := func(frame crash.Frame) bool { return frame.Path == own && frame.Line > last }
		// A crash in the call itself, or at the program's own top level, is not the one that the test met.
		if len(found.Calls) == 0 || isCall(found.Calls[0]) || !slices.ContainsFunc(found.Calls, isCall) {
			return nil
		}
		found.Calls = slices.DeleteFunc(found.Calls, isCall)
	}
	report.Crash = found
	for _, frame := range found.Calls {
		if frame.Path == own && !slices.Contains(report.Blamed, frame.Line) {
			report.Blamed = append(report.Blamed, frame.Line)
		}
	}
	return nil
}
