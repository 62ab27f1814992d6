// Package learned runs the small models that are evaluated in Go, with no runtime to download.
// It does not know what their inputs mean, or how they were fitted.
package learned

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
)

// Weights can tell whether they are whole, so that using them never fails.
type Weights interface{ Valid() bool }

// Load reads weights as models/training writes them, and refuses those that are damaged or fitted to other features.
func Load[T Weights](data []byte, fit string) (*T, error) {
	var file struct {
		Fit     string
		Weights *T
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(unzipped) // to the end, where the checksum is
	}
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the weights for %s: %w", fit, err)
	}
	if file.Fit != fit {
		return nil, fmt.Errorf("the weights were fitted to %q, not to %q: refit them", file.Fit, fit)
	}
	if file.Weights == nil || !(*file.Weights).Valid() {
		return nil, fmt.Errorf("the weights for %s are malformed: refit them", fit)
	}
	return file.Weights, nil
}

// Network is dense layers with ReLU between them, and one output.
type Network []struct {
	Weights [][]float32 // a row for each input
	Bias    []float32
}

// Inputs returns how many inputs the network takes, or -1 if its layers do not fit each other.
func (n Network) Inputs() int {
	if len(n) == 0 {
		return -1
	}
	width := 1
	for _, layer := range slices.Backward(n) {
		misfits := func(row []float32) bool { return len(row) != width }
		if misfits(layer.Bias) || slices.ContainsFunc(layer.Weights, misfits) {
			return -1
		}
		width = len(layer.Weights)
	}
	return width
}

// Logit runs the network on an input.
func (n Network) Logit(input []float32) float64 {
	for depth, layer := range n {
		output := append([]float32(nil), layer.Bias...)
		for i, v := range input {
			if v > 0 || v < 0 && depth == 0 { // ReLU drops what is negative, except in the input
				for j, weight := range layer.Weights[i] {
					output[j] += v * weight
				}
			}
		}
		input = output
	}
	return float64(input[0])
}

// Ranker chooses among proposals: a network over each one's measures, plus a weight for each of its tags.
type Ranker struct {
	Network Network
	Tags    map[string]float64
}

// Valid reports whether the ranker is whole.
func (r Ranker) Valid() bool { return r.Network.Inputs() >= 0 }

// Description is what a ranker knows of a proposal.
type Description struct {
	Measures []float32
	Tags     []string
}

// Probabilities returns a softmax over one or more proposals.
func (r Ranker) Probabilities(proposals []Description) []float64 {
	scores := make([]float64, len(proposals))
	for i, d := range proposals {
		scores[i] = r.Network.Logit(d.Measures)
		for _, tag := range d.Tags {
			scores[i] += r.Tags[tag]
		}
	}
	return Softmax(scores)
}

// Softmax turns one or more scores into probabilities, in place.
func Softmax(scores []float64) []float64 {
	peak := slices.Max(scores)
	total := 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - peak)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	return scores
}
