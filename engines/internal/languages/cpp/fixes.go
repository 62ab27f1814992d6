package cpp

import (
	"darn/engines/internal/compilefix"
	"darn/engines/internal/languages/c"
)

var fixes = func() *compilefix.Language {
	own := *c.Language.Fixes
	own.Errors = errorRules
	own.Library = standardLibrary
	return &own
}()
