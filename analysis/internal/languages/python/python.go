// Package python says how to compile and run Python.
package python

import (
	"darn/analysis/internal/language"
	"darn/analysis/syntax"
)

// Language is Python.
var Language = &language.Language{
	Syntax:    syntax.Python,
	Toolchain: tools,
	Runner:    running,
	Tracer:    trace,
	TestCode:  testCode,
}
