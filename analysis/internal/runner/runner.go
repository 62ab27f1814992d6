// Package runner defines how a language says that its programs are built and run. It runs nothing itself.
package runner

import (
	"context"
	"regexp"
	"time"

	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

// Runner says how to run a language's programs. Whatever is left out is off. With the zero value, programs can still
// be tested by the user's own command.
type Runner struct {
	// Recipe says how to build and run a program alone, as examples need.
	Recipe func(Program) Recipe
	// Linkage, if not nil, finds the other files of a program. Runner.Sources uses it.
	Linkage *Linkage
	// Readers names the functions, methods and streams that read standard input, by which a program's prompts are found.
	Readers  []string
	Doctests *Doctests
	// PlainSource says that the compiler refuses a byte-order mark, so it is given analysis.Lines.Plain.
	PlainSource bool
	Sanitizer   *Sanitizer
	Probes      *Probes
	Chooser     *Chooser
	// ForkServer returns one that can stand in for a test command, or nil. It is asked whatever the language of
	// the file under test.
	ForkServer func(command string) *ForkServer
	Harness    *Harness
	// OwnCopy, if not nil, returns variables with which a command takes the project from its working directory, even if
	// the project is installed.
	OwnCopy func() []string
}

// Program is what a recipe is made for.
type Program struct {
	Path   string // where the user's file is
	Folder string // the absolute path of its folder
	File   *syntax.File
	// Sources holds all of its files, as Runner.Sources gives them. Each is copied to the scratch folder.
	Sources  []Source
	Compiler toolchain.Options // already located
}

// Recipe says how to build and run copies of a program's files, which keep their base names, in a scratch folder.
type Recipe struct {
	// Build returns the compiler's command line, given an absolute path. It is nil if there is nothing to build.
	Build func(scratch string) []string
	// Hasten, if not nil, stands between that command line and the compiler.
	Hasten Hastener
	Run    []string // the command line, which runs in the scratch folder
	Env    []string
	// Crash is what an uncaught exception prints. A run that ends by a signal has always crashed.
	Crash string
	// OutOfMemory, if not empty, is what the runtime prints when it can get no more.
	OutOfMemory string
	// ForkServer, if not nil, does the same as Run with less start-up.
	ForkServer *ForkServer
}

// Compile runs a compiler, and returns what it printed and whether it built the program.
type Compile func(args []string) (output string, built bool, err error)

// Hastener builds what is in a scratch folder as a command line would, with flags that only make that quicker.
type Hastener func(ctx context.Context, scratch string, args []string, compile Compile) (string, bool, error)

// Sanitizer makes a built program abort at its first undefined behaviour.
type Sanitizer struct {
	Flags []string // added to the build
	// Cramped matches what it prints if a limit on allocation keeps it from reserving its terabytes.
	Cramped *regexp.Regexp
	Trial   string // a program that exits with zero, to show that the sanitizer works on this system
}

// Probes record which statements ran. When a probe is first reached in a test, it appends a line to a file: its own
// number, the test's number, and perhaps a word that tells this run of the test from others. Outside any test, that
// number is 0.
type Probes struct {
	Call string // a statement, with %d for the probe's number
	// Mark returns a function's part in the tests and, unless it has none, a statement with %d for its number. That
	// starts a new test, for all of the program's files, and records the probe -1.
	Mark func(function *syntax.Node) (Part, string)
	// Skips, if not nil, reports whether a function can hold no probe.
	Skips func(function *syntax.Node) bool
	// Wrap adds the code that the calls need to a file. The record is the path that they write to.
	Wrap func(text, record string) string
	Env  []string // what a run needs for Mark's statements to work
}

// Part is what a function does in a suite of tests.
type Part uint8

// The parts. Only Entry counts outside a file of tests.
const (
	NoPart  Part = iota
	Test         // it is one test
	Fixture      // it runs for each test of its file
	Entry        // a process starts there
)

// A merged program reads these variables of the environment.
const (
	// ChoiceVariable holds the number of the candidate to run.
	ChoiceVariable = "DARN_CHOICE"
	// ProofVariable, if set, names a file that the program makes before it fails, to prove that it was built.
	ProofVariable = "DARN_PROOF"
)

// Chooser lets many candidates share one build, in a language with C's "if", "else" and braces.
type Chooser struct {
	Before, After string   // code that goes around the program
	Choice        string   // an expression for the value of ChoiceVariable
	Uncopyable    []string // the kinds of node that keep a function's body from being repeated
	// HasGoto says that a copy of a few statements can jump over the originals. Otherwise whole bodies are copied.
	HasGoto bool
}

// ForkServer is an interpreter that stays running. It forks for each run or, if it cannot fork, makes the run inside
// itself. sandbox.Resident.Run has the protocol.
type ForkServer struct {
	Interpreter []string // with its flags; the script's path follows
	Script      toolchain.Script
	Arguments   []string // what the interpreter would be given for a run
	Builder     *Builder // nil if it does not build
}

// Builder has a fork server stand in for the compiler too. What it builds must also run without the server.
type Builder struct {
	// Arguments returns what the compiler would be given, like Recipe.Build.
	Arguments func(scratch string) []string
	// FromSaved returns what follows the interpreter to start the server from a compiled copy of its script. The script
	// is given a path at which it may save one.
	FromSaved func(path string) []string
	// StartUp is the processor time that is added to the limit of a run which the server does not make.
	StartUp time.Duration
}

// Doctests are tests that are written as a session in the interpreter. They need a recipe with a fork server, whose
// interpreter runs the two scripts.
type Doctests struct {
	// Lister reads a DoctestQuery and prints a DoctestList, both in JSON. ListerFlags come before its path.
	Lister      toolchain.Script
	ListerFlags []string
	// Caller is given the program's path, and a call's Request as its input. It prints what the call gives.
	Caller toolchain.Script
	// Request returns the Request for a call that the Lister did not give.
	Request func(Call) string
	// Holders returns the parts of a program that hold doctests. No patch may change them.
	Holders func(*syntax.File) []string
	// AsProgram returns a text that makes a call when it is run, with the program's lines where they were.
	AsProgram func(text string, call Call) string
}

// DoctestQuery asks for the calls in some files, and perhaps those in the program itself.
type DoctestQuery struct {
	Program    NamedText
	Docstrings bool
	Files      []NamedText
}

// NamedText is a file's name and contents.
type NamedText struct{ Name, Text string }

// DoctestList holds the calls, or else says what is wrong with their form.
type DoctestList struct {
	Calls []Call
	Error string
}

// Call is one doctest.
type Call struct {
	Name     string   // its file and line
	Before   []string // the earlier statements that may bear on it
	Source   string
	Expected string
	Request  string
}

// Harness is a program that stays running, and compiles and tests candidates in place of a slow test command.
//
// Whenever a source has been replaced, it is sent a line with two limits in milliseconds of processor time, for a quick
// test and for any, and the source's name in the temporary folder. It answers "passes", "fails" or "late".
type Harness struct {
	Script toolchain.Script
	// RecordSuffix, after the name of the probes' record, names a file in which they describe the command's process.
	RecordSuffix string
	// Prepare rewrites a candidate before the harness gets it.
	Prepare func(text string) (string, error)
	// Command returns the command line that starts the harness.
	Command func(compiler toolchain.Options, files HarnessFiles) []string
}

// HarnessFiles holds the paths of what a harness reads.
type HarnessFiles struct {
	Script, Record string
	Original       string // a source as it stands, by which the harness learns what is usual
	Project        string // the copy in which the command has built everything
	Output         string // what the command printed, and why each test failed
	// Tests has a line for each test to run, in order: "fails" or "passes", a class, and perhaps a method. It may change.
	Tests string
}
