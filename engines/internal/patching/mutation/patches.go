package mutation

import (
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/site"
)

// Generator names this package in a patch's origin.
const Generator = "mutation"

// Patches makes the site's drafts into patches.
func (s *Site) Patches(drafts []site.Draft) []patch.Patch {
	patches := make([]patch.Patch, len(drafts))
	for i, d := range drafts {
		patches[i] = s.Patch(Generator, d)
		patches[i].Line.MutationChance = d.Chance
	}
	return patches
}
