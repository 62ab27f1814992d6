package execution

import (
	"context"
	"os"
	"slices"
	"time"

	"darn/analysis/crash"
	"darn/analysis/internal/terminal"
	"darn/analysis/internal/tracing"
)

type (
	// Streams are the user's standard streams.
	Streams = terminal.Streams
	// Stop says why a program did not end by itself.
	Stop = terminal.Stop
)

// The reasons for stopping a program.
const (
	Interrupted = terminal.Interrupted
	Late        = terminal.Late
	Waiting     = terminal.Waiting
	Flooding    = terminal.Flooding
	Forking     = terminal.Forking
	Swelling    = terminal.Swelling
)

// A program in a terminal is stopped when it passes one of these.
const (
	MaxScreen    = 2 << 20 // bytes printed on a terminal
	MaxFile      = 1 << 30 // bytes in a file, or printed elsewhere
	MaxProcesses = 128
	MaxMemory    = 2 << 30
)

// Run is how a run in a terminal went.
type Run struct {
	terminal.Result
	// Crash is nil if nothing went wrong, or nothing is known of it.
	Crash *crash.Crash
}

// RunInTerminal runs the program unconfined, in the working directory. A limit of zero is none. When the context ends,
// the program is interrupted, and the run is still explained. A language with no separate build gives its *BuildError
// only now.
func (p *Program) RunInTerminal(ctx context.Context, args []string, streams Streams, limit time.Duration) (Run, error) {
	limits := terminal.Limits{Time: limit, Screen: MaxScreen, File: MaxFile, Processes: MaxProcesses, Memory: MaxMemory}
	result, err := terminal.Command{
		Args:    slices.Concat(p.traced.Args, args),
		Env:     p.traced.Env,
		Streams: streams,
		Limits:  limits,
		Report:  p.traced.Report,
	}.Run(ctx)
	run := Run{Result: result}
	if err != nil || result.Stop == Forking { // which a second run would only do again
		return run, err
	}
	ended := tracing.Ended{
		Status:    result.Status,
		Errors:    result.Errors,
		Stopped:   result.Stop != "",
		InputOpen: result.InputOpen,
		Busy:      result.Busy,
	}
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx)
	}
	input := Input{Text: result.Input, Args: args, Furnish: copyNearby}
	run.Crash, err = p.traced.Explain(ctx, ended, p.rerun(input))
	return run, err
}

// copyNearby copies the small files of the working directory, any of which the program may read.
func copyNearby(work *os.Root) error {
	const maxEach, maxFiles = 1 << 20, 200
	entries, _ := os.ReadDir(".") // without its files, a second run fails in another way and is not believed
	copied := 0
	for _, entry := range entries {
		info, err := os.Stat(entry.Name())
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxEach || copied == maxFiles {
			continue
		}
		data, err := os.ReadFile(entry.Name())
		if err != nil {
			continue
		}
		if err := work.WriteFile(entry.Name(), data, 0o600); err != nil {
			return err
		}
		copied++
	}
	return nil
}
