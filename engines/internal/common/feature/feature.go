// Package feature has the few ways in which the engines turn facts into a head's numbers.
// It does not know what the facts are, or which head reads them.
package feature

import (
	"math"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"darn/models"
)

// Flag is 1 for true.
func Flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// Log squashes a count or a distance, and keeps its sign.
func Log[T int | float32 | float64](v T) float32 {
	return float32(math.Copysign(math.Log1p(math.Abs(float64(v))), float64(v)))
}

// OneHot has a 1 for one of n kinds.
func OneHot[T ~uint8](kind, n T) []float32 {
	row := make([]float32, n)
	row[kind] = 1
	return row
}

// Matrix names rows of one length. There must be at least one.
func Matrix(name string, rows [][]float32) models.Tensor {
	shape := []int64{int64(len(rows)), int64(len(rows[0]))}
	return models.Tensor{Name: name, Shape: shape, Values: slices.Concat(rows...)}
}

// Similarity is 1 for words that differ only in case, and 0 for those with nothing in common. Two swapped
// letters count as one slip.
func Similarity(a, b string) float32 {
	if a == "" || b == "" {
		return 0
	}
	slips := edlib.OSADamerauLevenshteinDistance(strings.ToLower(a), strings.ToLower(b))
	return 1 - float32(slips)/float32(max(len(a), len(b)))
}

// Shared counts the tokens that two sequences have in common at their start, and then at their end.
func Shared[T comparable](a, b []T) (head, tail int) {
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}
