package runner

import "regexp"

// TestCode says how tests that stand in a program's own file are written. A pattern that is left out matches nothing.
type TestCode struct {
	// Assertion matches the name of a function or a macro that asserts. An assert statement needs no pattern.
	Assertion *regexp.Regexp
	// Marker matches the head of a function or a class that a framework runs, with its annotations.
	Marker *regexp.Regexp
	// Launcher matches the start of a call that runs a framework's tests.
	Launcher *regexp.Regexp
	// Silencer matches code that switches tests off, or swallows their failures.
	Silencer *regexp.Regexp
	// EntryTest matches the condition under which a file runs as a program, and is not merely imported.
	EntryTest *regexp.Regexp

	Exits    []string // the names that end the process
	Printers []string // the functions, methods and streams that write to standard output
	Sources  []string // the names that lead to input, other than those of Runner.Readers
	// Manipulators are the names that a stream is given only to lay out its output.
	Manipulators []string
}
