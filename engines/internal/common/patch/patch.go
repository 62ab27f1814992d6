// Package patch holds the one type for a proposed change. Generators propose patches, rankers order them, and
// validators judge them. It knows nothing of any of those.
package patch

import (
	"cmp"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Patch is a proposed change to one or more files.
type Patch struct {
	// Edits change the file that is being mended.
	Edits analysis.Edits
	// Others change further files, by their paths.
	Others map[string]analysis.Edits
	// Line is the same change in tokens if it rewrites one line, and is otherwise nil. A generator of such
	// patches gives only this, and package site adds the edits and the title to those that are kept.
	Line   *Line
	Title  string
	Origin Origin
	// Prior is the chance that this is the change that the author would make. The generator gives the
	// first estimate, and each ranker revises it for the stage that follows.
	Prior float64
}

// Origin says where a patch came from.
type Origin struct {
	Generator string // such as "macer" or "mutation"
	Rule      string // which of the generator's templates, masks or checks gave it
}

// Sort puts the likeliest patches first, and keeps the order of equally likely ones.
func Sort(patches []Patch) {
	slices.SortStableFunc(patches, func(a, b Patch) int { return cmp.Compare(b.Prior, a.Prior) })
}

// Distinct drops each item whose edits give the same program as an earlier one's.
func Distinct[T any](file *syntax.File, items []T, edits func(T) analysis.Edits) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		key := Fingerprint(file, edits(item))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
