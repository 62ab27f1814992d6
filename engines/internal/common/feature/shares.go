package feature

import "math"

// Normalise scales weights in place so that they add up to 1. Weights that are all zero stay so.
func Normalise(weights []float64) {
	total := math.SmallestNonzeroFloat64
	for _, w := range weights {
		total += w
	}
	for i := range weights {
		weights[i] /= total
	}
}
