// Package python holds what the engines know of Python: its errors in plain words, its libraries, its operators and its
// own fixes.
package python

import (
	"darn/engines/internal/common/feature"
	"darn/engines/internal/languages/language"
	"darn/engines/internal/patching/alpharepair"
)

// Language is Python.
var Language = &language.Language{
	Name:          "python",
	Features:      features,
	Fixes:         fixes,
	Checks:        checkTraits,
	Fills:         alpharepair.Language{And: "and", Or: "or", AnyMember: true},
	Mutations:     mutations,
	Restructuring: restructuring,
	Gists:         gists,
	Crashes:       crashWords,
}

var features = feature.Language{IsPython: true}
