package host

import (
	"context"
	"fmt"
	"math"

	"darn/models/internal/worker"
)

// Probe is a short text, and if they are known, the reference implementation's log-probabilities for it.
type Probe struct {
	IDs      []int32
	LogProbs []float64
}

// MaxDrift is about twice what rounding to eight bits costs.
const MaxDrift = 0.08

// Drift returns the mean difference from the reference in a token's log-probability. With no reference it is zero,
// unless a number is not finite.
func (p Probe) Drift(steps []worker.Step) (drift float64) {
	for i, step := range steps {
		want := float64(step.LogProb)
		if p.LogProbs != nil {
			want = p.LogProbs[i]
		}
		drift += math.Abs(float64(step.LogProb)-want) / float64(len(steps))
	}
	return drift
}

// check reads the probe in two steps, so that the second depends on the device's cache.
func (h *Host) check(ctx context.Context) error {
	const checked = 48 // tokens
	ids := h.Probe.IDs[:min(len(h.Probe.IDs), checked)]
	var readings []worker.Reading
	for _, part := range [][]int32{ids[:len(ids)/2], ids} {
		request := worker.Request{Tree: worker.Tree{Branches: [][]int32{part}}}
		if err := h.call(ctx, "Read", request, &readings); err != nil {
			return err
		}
	}
	if drift := h.Probe.Drift(readings[0].Steps); !(drift <= MaxDrift) { // NaN fails too
		return fmt.Errorf("it gives wrong numbers (log-probabilities off by %.2f)", drift)
	}
	return nil
}
