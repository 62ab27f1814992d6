// Package c holds what the engines know of C: its errors in plain words, its libraries, its operators and its
// own fixes.
package c

import (
	"darn/engines/internal/common/feature"
	"darn/engines/internal/languages/language"
	"darn/engines/internal/patching/alpharepair"
)

// Language is C.
var Language = &language.Language{
	Name:          "c",
	Features:      features,
	Fixes:         fixes,
	Checks:        checkTraits,
	Fills:         alpharepair.Language{And: "&&", Or: "||"},
	Mutations:     mutations,
	Restructuring: restructuring,
	Gists:         gists,
	Crashes:       crashWords,
}

var features = feature.Language{IsC: true}
