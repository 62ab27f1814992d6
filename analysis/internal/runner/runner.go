// Package runner defines how a language says that its programs are built and run. It runs nothing itself.
package runner

import (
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
	// PlainSource says that the compiler refuses a byte-order mark, so it is given analysis.Lines.Plain.
	PlainSource bool
	Sanitizer   *Sanitizer
	Probes      *Probes
	Chooser     *Chooser
	// ForkServer returns one that can stand in for a test command, or nil. It is asked whatever the language of
	// the file under test.
	ForkServer func(command string) *ForkServer
	Harness    *Harness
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
	Run   []string // the command line, which runs in the scratch folder
	Env   []string
	// Crash is what an uncaught exception prints. A run that ends by a signal has always crashed.
	Crash string
	// ForkServer, if not nil, does the same as Run with less start-up.
	ForkServer *ForkServer
}

// Sanitizer makes a built program abort at its first undefined behaviour.
type Sanitizer struct {
	Flags []string // added to the build
	// Env returns the environment of a run. It must enforce the memory limit, which the sandbox then leaves off.
	Env   func(memoryLimit int64) []string
	Trial string // a program that exits with zero, to show that the sanitizer works on this system
}

// Probes record which statements ran. When a probe is first reached, it appends a line with its number to a file.
type Probes struct {
	Call string // a statement, with %d for the probe's number
	// Wrap adds the code that the calls need to a program. The record is the file's path.
	Wrap func(text, record string) string
}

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
}

// ForkServer is an interpreter that stays running, and forks for each run. sandbox.Resident.Run has the protocol.
type ForkServer struct {
	Interpreter []string // with its flags; the script's path and then the arguments follow
	Script      toolchain.Script
	Arguments   []string
}

// Harness is a program that stays running, and compiles and tests candidates in place of a slow test command.
//
// It is sent a line with two limits in milliseconds, for the first test and for all of them, whenever the source has
// been replaced. It answers "passes", "fails" or "late".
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
	Script, Source, Record string
	Output                 string // what the test command printed
}
