// Package language declares what the engines know of a language. Each job's package says what it needs, and each
// language's folder supplies it.
package language

import (
	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/crashes"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/gist"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/restructure"
)

// Language is one language's part in each job.
type Language struct {
	Name          string // that of its folder under analysis
	Features      feature.Language
	Fixes         *compilefix.Language
	Checks        *checks.Language
	Fills         alpharepair.Language
	Mutations     *mutation.Language
	Restructuring restructure.Language
	Gists         gist.Language
	Crashes       *crashes.Language
}
