// Package cpp says how to compile and run C++. It builds on package c, since the compilers are the same.
package cpp

import (
	"darn/analysis/internal/language"
	"darn/analysis/syntax"
)

// Language is C++.
var Language = &language.Language{
	Syntax:    syntax.Named("cpp"),
	Toolchain: tools,
	Runner:    running,
	Tracer:    tracer,
	TestCode:  testCode,
}
