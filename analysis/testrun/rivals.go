package testrun

import (
	"context"
	"time"

	"darn/analysis"
	"darn/analysis/internal/sandbox"
)

// observation is what each of some candidates does with each of some inputs.
type observation struct {
	given      []Input
	behaviours [][]Behaviour
}

// ObserveAll runs candidates on inputs by the same short cuts as Run, and returns what each did with each. The list of
// one that does not build is empty, and that of one which keeps hanging is cut short.
func (s *Suite) ObserveAll(ctx context.Context, candidates []analysis.Edits, given []Input) ([][]Behaviour, error) {
	behaviours := make([][]Behaviour, len(candidates))
	if len(given) == 0 {
		return behaviours, nil
	}
	_, err := s.Run(ctx, candidates, RunOptions{instead: &observation{given, behaviours}})
	return behaviours, err
}

// watch runs what is installed on inputs that have no expected output.
func (s *Suite) watch(
	ctx context.Context, w *workspace, limit sandbox.TimeLimit, given []Input, env ...string,
) (behaviours []Behaviour, err error) {
	const maxHangs, maxKept = 3, 4000
	hangs := 0
	for _, input := range given {
		run, err := w.execute(ctx, input.example, limit, env...)
		if err != nil {
			return behaviours, err
		}
		b := s.behaviour(run)
		b.Output = b.Output[:min(len(b.Output), maxKept)]
		behaviours = append(behaviours, b)
		if b.Late {
			hangs++
		}
		if hangs == maxHangs {
			break
		}
	}
	return behaviours, nil
}

// RunsIn estimates how many runs of an example the workers can make in a time.
func (s *Suite) RunsIn(d time.Duration) int {
	const least = 3 * time.Millisecond
	each := max(s.slowest-time.Duration(s.startUp.Load()), least) + s.waited
	return workers() * int(d/each)
}
