package engines

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"darn/analysis/execution"
	"darn/engines/internal/common/verify"
)

// Streams are the standard streams that a program is run with.
type Streams = execution.Streams

// Stop says why a program did not end by itself.
type Stop = execution.Stop

// RunRequest says how to run a program.
type RunRequest struct {
	Args      []string
	Streams   Streams
	TimeLimit time.Duration // none if zero
	// Untrusted, if not nil, hears before the run of a folder whose choice of compiler or flags is ignored.
	Untrusted func(folder string)
}

// Run is a run in a terminal, or an attempt at one.
type Run struct {
	Path string // absolute
	Text string // of the source that ran
	Args []string
	// Input and Output are the first MiB of what was typed and printed, with "\n" for each line end.
	Input, Output string
	// Status is as a shell gives it: the program's own, or 128 more than the signal that ended it. It is 124 for a
	// program that passed a limit, and 1 for one that does not build.
	Status int
	// Stopped is empty if the program ended by itself.
	Stopped Stop
	// Unbuilt says that the program does not build, so that it never ran.
	Unbuilt bool
	// Crashed says that it failed, even if the policy hides how.
	Crashed bool
	// Findings holds the compile errors, or else the crash, as far as the course's policy allows.
	Findings []Finding

	// Unexplained is what the compiler or the runtime said of a failure for which there is no finding.
	Unexplained string
	// MidLine says that the last thing that the program showed has no line end.
	MidLine bool
}

// The statuses that darn gives a run.
const (
	unbuiltStatus = 1
	stoppedStatus = 124
	signalStatus  = 128
	interrupted   = signalStatus + 2
)

// Run builds a program with its sibling files, and runs it unconfined in the working directory. When the context ends,
// the program is interrupted, and the run is still explained.
func (e *Engine) Run(ctx context.Context, source Source, request RunRequest) (Run, error) {
	// The build is the only check that is needed, unless it fails.
	p, file, err := e.load(source)
	switch {
	case err != nil:
		return Run{}, err
	case source.Restricted:
		return Run{}, ErrRestricted
	case p.SettingsTrouble != nil:
		return Run{}, p.SettingsTrouble
	case p.Untrusted != "" && request.Untrusted != nil:
		request.Untrusted(p.Untrusted)
	}
	p.subject = &verify.Subject{File: file}
	run := Run{Text: source.Text, Args: request.Args}
	run.Path, err = filepath.Abs(source.Path)
	if err != nil {
		return run, err
	}
	ended, err := p.execute(ctx, request)
	if refusal, refused := errors.AsType[*execution.BuildError](err); refused {
		return e.unbuilt(ctx, source, run, refusal)
	}
	if err != nil {
		return run, err
	}
	run.Input, run.Output = ended.Input, ended.Output
	run.Status = statusOf(ended)
	run.Stopped = ended.Stop
	run.MidLine = ended.MidLine
	run.Unexplained = ended.Unshown
	run.Crashed = ended.Crash != nil
	if !run.Crashed {
		return run, nil
	}
	run.Unexplained = ended.Crash.Message
	if f, isShown := p.crashFinding(*ended.Crash, ""); isShown {
		run.Findings = []Finding{f}
		run.Unexplained = ""
	}
	return run, nil
}

func (p *Program) execute(ctx context.Context, request RunRequest) (execution.Run, error) {
	built, err := execution.Build(ctx, execution.Target{Path: p.source.Path, File: p.subject.File, Compiler: p.options})
	if err != nil {
		return execution.Run{}, err
	}
	defer built.Close()
	return built.RunInTerminal(ctx, request.Args, request.Streams, request.TimeLimit)
}

// unbuilt finds the errors as Check does. Where that shows none, as for an error in a sibling, the compiler speaks.
func (e *Engine) unbuilt(ctx context.Context, source Source, run Run, refusal *execution.BuildError) (Run, error) {
	p, err := e.Open(ctx, source)
	if err != nil {
		return run, err
	}
	run.Unbuilt = true
	run.Status = unbuiltStatus
	run.Findings = p.Errors()
	if p.Builds() {
		run.Unexplained = p.compilerOutput(refusal.Output)
	}
	return run, nil
}

func statusOf(run execution.Run) int {
	switch {
	case run.Stop == execution.Interrupted && run.Status < 0:
		return interrupted
	case run.Stop != "" && run.Stop != execution.Interrupted:
		return stoppedStatus
	case run.Status < 0:
		return signalStatus - run.Status
	}
	return run.Status
}

// Ending says why the program was stopped or never ran. It is empty if the program or the user ended the run.
func (r Run) Ending() string {
	if r.Unbuilt {
		return "it does not build, so it was not run"
	}
	switch r.Stopped {
	case execution.Late:
		return "it was stopped, because it was still running at the time limit"
	case execution.Waiting:
		return "it was stopped at the time limit, while it was waiting for input or sleeping"
	case execution.Flooding:
		return fmt.Sprintf("it was stopped, because it wrote too much: over %d MiB to the screen, or %d GiB to a file",
			execution.MaxScreen>>20, execution.MaxFile>>30)
	case execution.Forking:
		return fmt.Sprintf("it was stopped, because it started over %d processes", execution.MaxProcesses)
	case execution.Swelling:
		return fmt.Sprintf("it was stopped, because it took over %d GiB of memory", execution.MaxMemory>>30)
	}
	return ""
}
