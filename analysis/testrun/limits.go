package testrun

import (
	"cmp"
	"time"

	"darn/analysis/internal/sandbox"
)

// The processor time of one test, unless the user says.
const (
	exampleTime = 2 * time.Second
	commandTime = 5 * time.Second
)

// waitingFactor is how many times as long as its processor time a test may sleep or wait.
const waitingFactor = 15

// ownWork limits a run that is darn's own, and no test of the program.
var ownWork = allowing(2 * time.Minute)

var (
	// An example is stopped for what it holds. The limit on allocation only catches what grows between two looks.
	exampleLimits = sandbox.Limits{Resident: 1 << 30, Memory: 2 << 30, File: sandbox.MaxOutput, Processes: 128}
	commandLimits = sandbox.Limits{Resident: 4 << 30, Memory: 4 << 30, File: 256 << 20, Processes: 256}
)

func allowing(busy time.Duration) sandbox.TimeLimit {
	return sandbox.TimeLimit{Busy: busy, Waiting: waitingFactor * busy}
}

// patienceFor returns the processor time of one test: the user's choice, or else the caller's, or else the usual.
func patienceFor(t Tests, callers time.Duration) time.Duration {
	usual := exampleTime
	if t.Command != "" {
		usual = commandTime
	}
	return cmp.Or(time.Duration(t.TimeLimit*float64(time.Second)), callers, usual)
}

// limit is a candidate's time for one test. It is scaled to the program's own runs, since candidates that never
// end are much of a search's cost.
func (s *Suite) limit(patient bool) sandbox.TimeLimit {
	const margin, factor = 20 * time.Millisecond, 3
	usual := max(s.timings.typical(s.slowest)-time.Duration(s.startUp.Load()), 0)
	busy := margin + factor*usual
	if s.recipe.ForkServer == nil && !s.isCommand { // the usual time was measured, and is no estimate
		busy -= margin / 2
	}
	if patient {
		busy = 10*margin + 2*factor*s.slowest
	}
	return sandbox.TimeLimit{Busy: busy, Waiting: busy + factor*s.waited}
}

// FinishBy has Examine and Explain leave out, after a time, whatever no verdict depends on.
func (s *Suite) FinishBy(deadline time.Time) { s.deadline = deadline }

func (s *Suite) isOverdue() bool { return !s.deadline.IsZero() && time.Now().After(s.deadline) }
