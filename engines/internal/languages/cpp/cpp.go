// Package cpp holds what the engines know of C++: its errors in plain words, its library, its operators and its
// own fixes. It builds on package c.
package cpp

import (
	"darn/engines/internal/languages/c"
	"darn/engines/internal/languages/language"
)

// Language is C++.
var Language = &language.Language{
	Name:          "cpp",
	Features:      features,
	Fixes:         fixes,
	Checks:        checkTraits,
	Fills:         c.Language.Fills,
	Mutations:     mutations,
	Restructuring: restructuring,
	Gists:         gists,
	Crashes:       crashWords,
	Restyle:       restyle,
}

var features = c.Language.Features
