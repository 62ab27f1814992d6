// Package luck estimates the chance that a patch which passes the tests is right, and does not pass by luck. It weighs
// the patch's prior and shape, how much the tests ask, and what the patch does on inputs near theirs. It needs no
// backbone. It does not know how a patch was found, or how a program is run.
package luck

import (
	"math"
	"slices"
	"sync"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/models/weights"
)

// Fit names the measures that a head must have been fitted to. Raise the number with any change to them.
const Fit = "luck-1"

// Evidence is what is known of the patches that passed in one search.
type Evidence struct {
	File     *syntax.File         `json:"-"`
	Outcomes []testrun.TestReport // of the program itself
	Patches  []patch.Patch        // with their edits
	// Original is what the program does on some new inputs, and Patched is what each patch does on the same.
	// Any of the lists may be cut short, or empty.
	Original []testrun.Behaviour
	Patched  [][]testrun.Behaviour
}

// Measure is one thing that is known of a patch. Where nothing is known, its value is 0.
type Measure struct {
	Name  string
	Value float32
	// Sign is 1 if a higher value can only speak for a patch, -1 if only against it, and 0 if training must tell.
	// So a head that was fitted to a few programs in one language still makes sense for others.
	Sign int
	// OfBehaviour says that it comes from the runs on new inputs.
	OfBehaviour bool
}

// Measures describes each patch.
func (e Evidence) Measures() [][]Measure {
	tests, conduct := e.testMeasures(), newConduct(e)
	rows := make([][]Measure, len(e.Patches))
	for i := range rows {
		rows[i] = slices.Concat(e.patchMeasures(i), tests, conduct.measures(i))
	}
	return rows
}

// Values returns a row's numbers.
func Values(row []Measure) []float32 {
	values := make([]float32, len(row))
	for i, m := range row {
		values[i] = m.Value
	}
	return values
}

// Head turns measures into a chance.
type Head struct {
	Network learned.Network
	// Floor is the chance below which a patch is better withheld.
	Floor float64
}

// Valid reports whether the head is whole.
func (h Head) Valid() bool { return h.Network.Inputs() > 0 && 0 <= h.Floor && h.Floor < 1 }

// Chance returns the chance that a patch with these values is right.
func (h Head) Chance(values []float32) float64 { return 1 / (1 + math.Exp(-h.Network.Logit(values))) }

// Shipped returns the head that is built into darn.
var Shipped = sync.OnceValues(func() (*Head, error) { return learned.Load[Head](weights.Luck, Fit) })

func share(part, whole int) float32 { return float32(part) / float32(max(whole, 1)) }
