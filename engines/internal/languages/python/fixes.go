package python

import (
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/explain"
)

var fixes = &compilefix.Language{Errors: explain.RulesOf(syntax.Python)}
