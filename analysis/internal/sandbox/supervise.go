package sandbox

import (
	"context"
	"os"
	"time"

	"darn/analysis/internal/process"
)

// TimeLimit bounds a run. The time that it spends in the queue for a processor counts towards neither part, so a
// busy machine does not make it late.
type TimeLimit struct {
	Busy    time.Duration // processor time
	Waiting time.Duration // time asleep, or waiting for something
}

// Stop says which limit a run passed.
type Stop uint8

// The limits that a run can pass.
const (
	Looping Stop = iota + 1
	Waiting
	Flooding
	Forking
	Swelling
)

// A run is looked at no sooner than it can have passed its limit on time, but within these bounds.
const minInterval, maxInterval = 2 * time.Millisecond, 50 * time.Millisecond

// supervision is what was seen of a run.
type supervision struct {
	stop         Stop
	busy, waited time.Duration
}

// supervise looks at a run until it passes a limit or the context ends.
func (s *Sandbox) supervise(ctx context.Context, leader int, limit TimeLimit) (seen supervision) {
	began := time.Now()
	last := began
	for seen.stop == 0 {
		left := min(limit.Busy-seen.busy, limit.Waiting-seen.waited)
		select {
		case <-ctx.Done():
			return seen
		case <-time.After(min(max(left, minInterval), maxInterval)):
		}
		used := process.Measure(leader)
		if !used.Running {
			seen.waited += max(min(time.Since(last), 2*maxInterval)-max(used.Busy-seen.busy, 0), 0)
		}
		last = time.Now()
		seen.busy = max(seen.busy, used.Busy)
		// A disk that never answers would keep a run from both of its limits.
		isStuck := time.Since(began) > time.Minute+20*(limit.Busy+limit.Waiting)
		switch {
		case ctx.Err() != nil:
			return seen
		case s.limits.Processes > 0 && len(used.Processes) > s.limits.Processes:
			seen.stop = Forking
		case s.limits.Resident > 0 && used.Memory > s.limits.Resident:
			seen.stop = Swelling
		case s.isFlooded():
			seen.stop = Flooding
		case seen.busy >= limit.Busy:
			seen.stop = Looping
		case seen.waited >= limit.Waiting || isStuck:
			seen.stop = Waiting
		}
	}
	return seen
}

// isFlooded reports whether a stream is full. Some runtimes ignore that, and write on.
func (s *Sandbox) isFlooded() bool {
	for _, stream := range []*os.File{s.out, s.trace} {
		if info, err := stream.Stat(); err == nil && info.Size() >= s.limits.File {
			return true
		}
	}
	return false
}

// halt kills a run. One that is only late first gets any grace, which is cut short when the context ends.
func (s *Sandbox) halt(ctx context.Context, leader *os.Process, why Stop) {
	isLate := why == Looping || why == Waiting
	if isLate && s.limits.Grace > 0 && leader.Signal(os.Interrupt) == nil {
		select {
		case <-ctx.Done():
		case <-time.After(s.limits.Grace):
		}
	}
	killAll(leader)
}
