package search

import (
	"math"
	"slices"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/patching/mutation"
)

const (
	softening = 0.7  // LLMAO is surer than it should be of a program unlike its training
	even      = 0.15 // the share of the suspicion that every line gets alike
	unreached = 0.02 // the factor for a line that a failing test never ran
	blamed    = 3    // for one that a traceback names, or that prints the words that are wrong
)

// Weigh returns each code line's chance of holding the fault, from what the tests showed and from LLMAO's scores,
// which may be nil.
func Weigh(file *syntax.File, scores []float64, outcomes []testrun.Outcome) []float64 {
	weights := make([]float64, len(file.Code))
	for i, line := range file.Code {
		if weights[i] = math.Sqrt(float64(len(line.Tokens))); scores != nil {
			weights[i] = math.Pow(scores[i], softening)
		}
	}
	normalise(weights)
	symptom := symptomOf(outcomes)
	for i, line := range file.Code {
		weights[i] = (weights[i] + even/float64(len(weights))) * ochiai(i, outcomes)
		if symptom.Touches(line) || slices.ContainsFunc(outcomes, func(o testrun.Outcome) bool { return slices.Contains(o.Blamed, line.Number) }) {
			weights[i] *= blamed
		}
	}
	normalise(weights)
	return weights
}

// ochiai is high for a line that the failing tests run and the passing ones do not. One line that mends every
// failure must have run in each.
func ochiai(index int, outcomes []testrun.Outcome) float64 {
	var failing, ran, ranAndFailed float64
	for _, o := range outcomes {
		covered := o.Covered == nil || o.Covered[index]
		if covered {
			ran++
		}
		if o.Failure != "" {
			if failing++; covered {
				ranAndFailed++
			}
		}
	}
	if ranAndFailed == 0 {
		return unreached / 2
	}
	score := ranAndFailed / math.Sqrt(failing*ran)
	if ranAndFailed < failing {
		return unreached * (1 + score)
	}
	return score
}

func symptomOf(outcomes []testrun.Outcome) mutation.Symptom {
	for _, o := range outcomes {
		if o.Printed != o.Expected {
			return mutation.Compare(o.Printed, o.Expected)
		}
	}
	return nil
}

func normalise(weights []float64) {
	total := math.SmallestNonzeroFloat64
	for _, w := range weights {
		total += w
	}
	for i := range weights {
		weights[i] /= total
	}
}
