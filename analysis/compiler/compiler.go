// Package compiler asks the user's own gcc, clang, python or javac what is wrong with a program. It gives
// them copies, and never runs or imports the user's code. It knows nothing of how errors are mended.
//
// The types are defined in darn/analysis/internal/toolchain, which documents their fields and methods.
package compiler

import (
	"context"
	"fmt"

	"darn/analysis/internal/languages"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

type (
	// Compiler checks versions of a file. It is safe for concurrent use.
	Compiler = toolchain.Compiler
	// Options chooses a compiler. The zero value takes the first on the PATH.
	Options = toolchain.Options
	// Report is a compiler's verdict on one text.
	Report = toolchain.Report
	// Error is something that stops the build.
	Error = toolchain.Error
	// Warning is something in the text itself that a compiler doubts.
	Warning = toolchain.Warning
	// Phase is the stage of a build at which an error shows. An error in one hides those of the next.
	Phase = toolchain.Phase
	// MissingError says that there is no compiler to run, and how to get one.
	MissingError = toolchain.MissingError
)

// The phases, in order.
const (
	Parsing = toolchain.Parsing
	Meaning = toolchain.Meaning
	Flow    = toolchain.Flow
	Linking = toolchain.Linking
)

// Find locates a language's compiler, and makes sure that it runs.
func Find(ctx context.Context, language *syntax.Language, o Options) (Compiler, error) {
	o, err := Locate(language, o)
	if err != nil {
		return nil, err
	}
	return languages.Of(language).Toolchain.Start(ctx, o)
}

// Locate returns the options with the compiler's path in them.
func Locate(language *syntax.Language, o Options) (Options, error) {
	tools := languages.Of(language).Toolchain
	if tools.Start == nil {
		return o, fmt.Errorf("darn knows no compiler for %s", language.Name)
	}
	return tools.Locate(o)
}

// Build returns all of a text's errors, in order.
func Build(ctx context.Context, c Compiler, path, text string) ([]Error, error) {
	report, err := Verdict(ctx, c, path, text)
	return report.Errors, err
}

// Verdict returns the whole report on a text, linked if need be.
func Verdict(ctx context.Context, c Compiler, path, text string) (Report, error) {
	reports, err := c.Check(ctx, path, []string{text})
	if err != nil {
		return Report{}, err
	}
	report := reports[0]
	if report.Unlinked {
		report.Errors, err = c.Link(ctx, path, text)
		report.Unlinked = false
	}
	return report, err
}

// Obvious returns the missing tokens that the parser is sure of, with no need of a compiler.
func Obvious(file *syntax.File) []Error { return toolchain.Obvious(file) }
