// Package learned runs the small models that are evaluated in Go, with no runtime to download.
package learned

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

// Load reads weights as models/training writes them, and refuses those fitted to other features.
func Load[T any](data []byte, fit string) (*T, error) {
	var file struct {
		Fit     string
		Weights *T
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		err = json.NewDecoder(unzipped).Decode(&file)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the weights for %s: %w", fit, err)
	}
	if file.Fit != fit {
		return nil, fmt.Errorf("the weights were fitted to %q, not to %q: refit them", file.Fit, fit)
	}
	return file.Weights, nil
}

// Network is dense layers with ReLU between them, and one output.
type Network []struct {
	Weights [][]float32 // a row for each input
	Bias    []float32
}

// Logit returns the output.
func (n Network) Logit(input []float32) float64 {
	for depth, layer := range n {
		output := append([]float32(nil), layer.Bias...)
		for i, v := range input {
			if v > 0 || v < 0 && depth == 0 {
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
	peak, total := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - peak)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	return scores
}
