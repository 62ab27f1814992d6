// Package java says how to compile and run Java.
package java

import (
	"darn/analysis/internal/language"
	"darn/analysis/syntax"
)

// Language is Java.
var Language = &language.Language{
	Syntax:    syntax.Java,
	Toolchain: tools,
	Runner:    running,
	Tracer:    trace,
	TestCode:  testCode,
}
