// Package language defines the value that holds all that analysis knows of one programming language.
package language

import (
	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
	"darn/analysis/internal/tracing"
	"darn/analysis/syntax"
)

// Language says how to read, compile and run programs. Only Syntax is required.
type Language struct {
	Syntax    *syntax.Language
	Toolchain toolchain.Toolchain
	Runner    runner.Runner
	Tracer    tracing.Tracer
	TestCode  runner.TestCode
}
