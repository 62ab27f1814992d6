package models

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
)

var (
	//go:embed probe.txt
	probe string
	// probeLogProbs is the reference implementation's answer in float32, from training/golden.py.
	//go:embed probe.json
	probeLogProbs []byte
)

// maxDrift is about twice what rounding to eight bits costs.
const maxDrift = 0.06

// drift returns how far the built graphs are from the reference on a short program: the mean difference
// in a token's log-probability.
func (c cache) drift(ctx context.Context) (float64, error) {
	var want []float64
	if err := json.Unmarshal(probeLogProbs, &want); err != nil {
		return 0, err
	}
	m, err := c.open(0)
	if err != nil {
		return 0, err
	}
	defer m.Close()
	ids := IDs(m.Encode(probe))
	if len(ids) != len(want) {
		return 0, fmt.Errorf("the probe has %d tokens, and %d in the reference", len(ids), len(want))
	}
	readings, err := m.Read(ctx, Tree{Branches: [][]int32{ids}})
	if err != nil {
		return 0, err
	}
	drift := 0.0
	for i, step := range readings[0].Steps {
		drift += math.Abs(float64(step.LogProb)-want[i]) / float64(len(want))
	}
	return drift, nil
}
