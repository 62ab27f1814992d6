// Package java holds what the engines know of Java: its errors in plain words, its libraries, its operators and its
// own fixes.
package java

import (
	"darn/engines/internal/common/feature"
	"darn/engines/internal/languages/language"
	"darn/engines/internal/patching/alpharepair"
)

// Language is Java.
var Language = &language.Language{
	Name:          "java",
	Features:      features,
	Fixes:         fixes,
	Checks:        checkTraits,
	Fills:         alpharepair.Language{And: "&&", Or: "||", AnyMember: true},
	Mutations:     mutations,
	Restructuring: restructuring,
	Gists:         gists,
	Crashes:       crashWords,
}

var features = feature.Language{IsJava: true}
