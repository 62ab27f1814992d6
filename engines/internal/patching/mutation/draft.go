package mutation

import (
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/site"
)

// The templates use these names so often that they have them without a package.
type (
	Draft = site.Draft
	Place = patch.Place
	Key   = patch.Key
)

// The sides of a place.
const (
	Instead = patch.Instead
	Above   = patch.Above
	Below   = patch.Below
)

// Generator names this package in a patch's origin.
const Generator = "mutation"

// Patches makes the site's drafts into patches.
func (s *Site) Patches(drafts []Draft) []patch.Patch {
	patches := make([]patch.Patch, len(drafts))
	for i, d := range drafts {
		patches[i] = s.Patch(Generator, d)
		patches[i].Line.MutationChance = d.Chance
	}
	return patches
}
