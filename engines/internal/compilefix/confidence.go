package compilefix

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines/internal/compilefix/propose"
)

// Confidence says how far a fix can be trusted, and so what may be done with it.
type Confidence uint8

// The levels, from the least trusted. docs/results.md says how often the fixes at each are right.
const (
	// Guessed is below the floor, or implausible. It is shown only to those who ask for guesses.
	Guessed Confidence = iota
	// Possible is worth reading.
	Possible
	// Likely may be written to the file when the user asks for that.
	Likely
	// VeryLikely may be applied unseen.
	VeryLikely
)

// floors hold the score below which a fix is a guess.
var floors = map[propose.Plausibility]float64{
	propose.Plausible: 0.15,
	propose.Unproven:  0.3, // real mistakes are stranger than made-up ones
	propose.Altering:  0.33,
	propose.Lossy:     0.25,
	propose.Swapping:  0.58, // with several variables to choose from, the first is mostly wrong
}

// The least score of each higher level.
const (
	likelyFloor     = 0.5
	veryLikelyFloor = 0.9
	// likelyIfUnproven stands in for likelyFloor where the scores rest on made-up slips.
	likelyIfUnproven = 0.7
)

// layoutFloor is for an error's best fix if it changes only spaces, and so cannot put wrong code in anyone's mind.
const layoutFloor = 0.01

// onlySpaces reports whether edits change nothing but white space.
func onlySpaces(text string, edits analysis.Edits) bool {
	return !slices.ContainsFunc(edits, func(e analysis.Edit) bool {
		return strings.TrimSpace(text[e.Start:e.End]+e.Text) != ""
	})
}

// Confidence returns the fix's level.
func (f Fix) Confidence() Confidence {
	switch {
	case f.Guess:
		return Guessed
	case f.Score < likelyFloor || f.plausibility == propose.Lossy || f.plausibility == propose.Swapping:
		return Possible
	case f.Score < likelyIfUnproven && f.plausibility == propose.Unproven:
		return Possible
	case f.Score < veryLikelyFloor:
		return Likely
	}
	return VeryLikely
}

// leastConfidence returns the level of a series of fixes, which is that of its weakest step.
func leastConfidence(fixes []Fix) Confidence {
	least := VeryLikely
	for _, f := range fixes {
		least = min(least, f.Confidence())
	}
	return least
}
