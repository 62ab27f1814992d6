package execution

import (
	"context"
	"os"
	"slices"
	"time"

	"darn/analysis/crash"
	"darn/analysis/internal/sandbox"
	"darn/analysis/internal/tracing"
)

// Input is all that a run is given.
type Input struct {
	Text string // its standard input
	Args []string
	// Furnish, if not nil, puts files in the run's working directory.
	Furnish func(work *os.Root) error
}

// grace is how long an interrupted program has to say where it was.
const grace = 3 * time.Second

// Replay runs the program in a sandbox, and returns what went wrong, or nil. At the limit it is taken to be looping.
func (p *Program) Replay(ctx context.Context, input Input, limit time.Duration) (*crash.Crash, error) {
	run := p.rerun(input)
	ended, err := run(ctx, p.traced.Launch, limit)
	if err != nil {
		return nil, err
	}
	return p.traced.Explain(ctx, ended, run)
}

// Recreate is for an input on which Replay finds nothing, though an ordinary build crashed with a status. It returns
// nil unless another way of building shows where.
func (p *Program) Recreate(ctx context.Context, input Input, status int) (*crash.Crash, error) {
	if p.traced.Recreate == nil {
		return nil, nil
	}
	return p.traced.Recreate(ctx, status, p.rerun(input))
}

// rerun gives each run a new sandbox, so that none sees what another wrote.
func (p *Program) rerun(input Input) tracing.Rerun {
	return func(ctx context.Context, launch tracing.Launch, limit time.Duration) (tracing.Ended, error) {
		limits := sandbox.Limits{Memory: MaxMemory, File: 64 << 20, Writable: p.scratch, Mute: true, Grace: grace}
		if launch.LimitsOwnMemory {
			limits.Memory = 0
		}
		box, err := sandbox.New(limits, launch.Env...)
		if err != nil {
			return tracing.Ended{}, err
		}
		defer box.Close()
		if input.Furnish != nil {
			if err := input.Furnish(box.Work); err != nil {
				return tracing.Ended{}, err
			}
		}
		allowed := sandbox.TimeLimit{Busy: limit, Waiting: limit}
		result, err := box.Run(ctx, slices.Concat(launch.Args, input.Args), input.Text, allowed)
		return tracing.Ended{Status: result.Status, Errors: result.Errors, Stopped: result.Late, Busy: result.Busy}, err
	}
}
