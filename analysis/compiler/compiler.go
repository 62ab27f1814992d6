// Package compiler asks the user's own gcc, clang, python or javac what is wrong with a program. It gives
// them copies, and never runs or imports the user's code. It knows nothing of how errors are mended.
package compiler

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/internal/process"
	"darn/analysis/syntax"
)

// These hold for one run of a compiler. Tests shorten the time.
var timeLimit = 20 * time.Second

const memoryLimit = 1 << 30

// Compiler is safe for concurrent use. A path says where a text is to be taken as standing, and is empty
// for a buffer that was never saved.
type Compiler interface {
	Version() string
	// Check reports on several versions of one file, more cheaply than one by one.
	Check(ctx context.Context, path string, texts []string) ([]Report, error)
	// Link finishes the job for a text whose report was Unlinked.
	Link(ctx context.Context, path, text string) ([]Error, error)
	// Close ends any helper process.
	Close()
}

// Report is a compiler's verdict on one text.
type Report struct {
	Errors   []Error
	Warnings []Warning // from a C compiler only
	// Unlinked says that there are none so far, but that linking might find some.
	Unlinked bool
}

// Warning is something in the text itself that a compiler doubts.
type Warning struct {
	At      int
	Message string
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

// Phase is the stage of a build at which an error shows. An error in one hides those of the next.
type Phase uint8

// The phases, in order.
const (
	Parsing Phase = iota
	Meaning
	Flow
	Linking
)

// Error is something that stops the build. One in a header is placed at the line that includes it.
type Error struct {
	At      int
	Message string // the compiler's own words
	Phase   Phase
	FixIts  []analysis.Edits // the compiler's own suggestions, each a whole one
}

// Same reports whether two errors of one text are the same.
func (e Error) Same(other Error) bool { return e.At == other.At && e.Message == other.Message }

var quotation = regexp.MustCompile(`'([^']+)'`)

// Quotes returns what the message quotes: names, tokens and types.
func (e Error) Quotes() []string {
	var quotes []string
	for _, match := range quotation.FindAllStringSubmatch(e.Message, -1) {
		quotes = append(quotes, match[1])
	}
	return quotes
}

// Options chooses a compiler. The zero value takes the first on the PATH.
type Options struct {
	Command []string // the program, and any arguments that belong to it
	Flags   []string
	Dir     string // what relative paths in either refer to; the working directory if empty
	// Complete says that Flags are all that the project's own build would give.
	Complete bool
}

// toolchain is a row of the compiler table.
type toolchain struct {
	what    string
	names   []string
	install map[string]string // by system; "" for any other
	start   func(context.Context, Options) (Compiler, error)
}

var toolchains = map[*syntax.Language]toolchain{syntax.C: cToolchain, syntax.Python: pythonToolchain, syntax.Java: javaToolchain}

// MissingError says that there is no compiler to run, and how to get one.
type MissingError struct {
	wanted string
	tools  toolchain
}

func (e *MissingError) Error() string {
	remedy, ok := e.tools.install[runtime.GOOS]
	if !ok {
		remedy = e.tools.install[""]
	}
	if e.wanted != "" {
		return fmt.Sprintf("the %s %q was not found; correct the setting that names it, or to install one, %s", e.tools.what, e.wanted, remedy)
	}
	return fmt.Sprintf("no %s (%s) is on the PATH; to install one, %s", e.tools.what, strings.Join(e.tools.names, ", "), remedy)
}

// Find locates a language's compiler, and makes sure that it runs.
func Find(ctx context.Context, language *syntax.Language, o Options) (Compiler, error) {
	o, err := Locate(language, o)
	if err != nil {
		return nil, err
	}
	return toolchains[language].start(ctx, o)
}

// Locate returns the options with the compiler's path in them.
func Locate(language *syntax.Language, o Options) (Options, error) {
	tools, known := toolchains[language]
	if !known {
		return o, fmt.Errorf("darn knows no compiler for %s", language.Name)
	}
	names, missing := tools.names, &MissingError{tools: tools}
	var arguments []string
	if len(o.Command) > 0 {
		names, arguments, missing.wanted = []string{o.Command[0]}, o.Command[1:], o.Command[0]
		if name := names[0]; filepath.Base(name) != name && !filepath.IsAbs(name) && o.Dir != "" {
			names[0] = filepath.Join(o.Dir, name)
		}
	}
	var found []string
	for _, name := range names {
		found = append(found, lookPath(name)...)
	}
	if len(found) == 0 {
		return o, missing
	}
	// Windows comes with a python and a python3 that only offer to install one.
	real := slices.IndexFunc(found, func(path string) bool { return filepath.Base(filepath.Dir(path)) != "WindowsApps" })
	o.Command = append([]string{found[max(real, 0)]}, arguments...)
	return o, nil
}

// lookPath returns each program of a name. It does not look in the working directory, even if the PATH says to.
func lookPath(name string) (found []string) {
	folders := process.Absolute(os.Getenv("PATH"))
	if filepath.Base(name) != name {
		folders = []string{""}
	}
	for _, folder := range folders {
		path, err := filepath.Abs(filepath.Join(folder, name))
		if err == nil {
			path, err = exec.LookPath(path)
		}
		if err == nil {
			found = append(found, path)
		}
	}
	return found
}

// newScratch makes a folder for the files that a compiler is given.
func newScratch() (string, error) {
	temporary, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(temporary, "darn-")
	return scratch, scratchTrouble(err)
}

func scratchTrouble(err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write scratch files in %s (%w); make room there, or set TMPDIR (TMP on Windows) to another folder", os.TempDir(), err)
}

// offset converts a line and a column of bytes, both from 1. Zero counts as the first.
func offset(lines analysis.Lines, line, column int) int {
	span := lines.Span(min(max(line, 1)-1, lines.Count()))
	return span.Start + min(max(column, 1)-1, span.End-span.Start)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}
