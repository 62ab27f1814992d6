// Package spectrum weighs a program's lines by which tests ran them, with the Ochiai formula (Abreu and others, 2007).
// It does not know how a test is run, or what is done with a suspect line.
package spectrum

import (
	"cmp"
	"math"
	"slices"

	"darn/analysis/crash"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/feature"
)

// Tuning holds the numbers that combine the tests' evidence with a model's.
type Tuning struct {
	// ScoreSoftening is the power to which LLMAO's scores are raised. It is surer than it should be of a program
	// unlike its training.
	ScoreSoftening float64
	// EvenShare is the suspicion that is shared among all lines alike.
	EvenShare float64
	// UnreachedFactor scales a line that a failing test never ran.
	UnreachedFactor float64
	// PartlyFactor scales a line that some failing tests ran, and others did not. It may hold one bug of several.
	PartlyFactor float64
	// BlamedFactor scales a line that a traceback names, or that prints the words that are wrong.
	BlamedFactor float64
	// FormFactor scales a line with a string, if only the form of the output is wrong.
	FormFactor float64
	// CulpritFactor scales a line that uses a variable whose value explains a crash.
	CulpritFactor float64
}

// DefaultTuning returns the numbers that darn uses.
func DefaultTuning() Tuning {
	return Tuning{
		ScoreSoftening:  0.7,
		EvenShare:       0.15,
		UnreachedFactor: 0.02,
		PartlyFactor:    0.15,
		BlamedFactor:    3,
		FormFactor:      8,
		CulpritFactor:   2,
	}
}

// Evidence is what is known of where a fault lies.
type Evidence struct {
	Outcomes []testrun.TestReport
	// Scores are LLMAO's, one for each code line. Without them, a longer line is thought likelier to be wrong.
	Scores []float64
	// Misprints reports whether a line prints the words that a test found wrong.
	Misprints func(syntax.Line) bool
	// IsOfForm says that the output is wrong only in its spacing, punctuation or capitals.
	IsOfForm bool
}

// Weigh returns each code line's chance of holding the fault.
func Weigh(file *syntax.File, e Evidence, t Tuning) []float64 {
	weights := make([]float64, len(file.Code))
	for i, line := range file.Code {
		if e.Scores != nil {
			weights[i] = math.Pow(e.Scores[i], t.ScoreSoftening)
		} else {
			weights[i] = math.Sqrt(float64(len(line.Tokens)))
		}
	}
	feature.Normalise(weights)
	culprits := culpritsOf(file.Language, e.Outcomes)
	for i, line := range file.Code {
		weights[i] += t.EvenShare / float64(len(weights))
		weights[i] *= ochiai(i, e.Outcomes, t)
		blames := func(o testrun.TestReport) bool { return slices.Contains(o.Blamed, line.Number) }
		if e.Misprints(line) || slices.ContainsFunc(e.Outcomes, blames) {
			weights[i] *= t.BlamedFactor
		}
		isString := func(token syntax.Token) bool { return token.Kind >= syntax.String }
		if e.IsOfForm && slices.ContainsFunc(line.Tokens, isString) {
			weights[i] *= t.FormFactor
		}
		if slices.ContainsFunc(line.Tokens, func(token syntax.Token) bool { return culprits[token.Text] }) {
			weights[i] *= t.CulpritFactor
		}
	}
	feature.Normalise(weights)
	return weights
}

// culpritsOf returns the names in the values that explain crashes. The fault is often not where the program crashed,
// but where one of them got its value.
func culpritsOf(language *syntax.Language, outcomes []testrun.TestReport) map[string]bool {
	names := map[string]bool{}
	for _, o := range outcomes {
		if o.Crash == nil {
			continue
		}
		values := o.Crash.Values
		if culprit := cmp.Or(o.Crash.Index, o.Crash.Subject); culprit != nil {
			values = []crash.Value{*culprit}
		}
		for _, value := range values {
			for _, token := range language.Lex(value.Name) {
				names[token.Text] = token.Kind == syntax.Name
			}
		}
	}
	return names
}

// ochiai is high for a line that the failing tests run and the passing ones do not. One line that mends every
// failure must have run in each, so any other is scaled down.
func ochiai(index int, outcomes []testrun.TestReport, t Tuning) float64 {
	var failing, ran, ranAndFailed float64
	for _, o := range outcomes {
		covered := o.Covered == nil || o.Covered[index]
		failed := o.Failure != ""
		if covered {
			ran++
		}
		if failed {
			failing++
		}
		if covered && failed {
			ranAndFailed++
		}
	}
	if ranAndFailed == 0 {
		return t.UnreachedFactor / 2
	}
	score := ranAndFailed / math.Sqrt(failing*ran)
	if ranAndFailed < failing {
		return t.UnreachedFactor + t.PartlyFactor*score
	}
	return score
}
