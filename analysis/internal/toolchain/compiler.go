// Package toolchain holds what the compiler drivers of all languages share: the form of a report, finding a
// compiler, scratch files, and helpers that stay running. Package darn/analysis/compiler is its public face.
package toolchain

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
)

// TimeLimit bounds one run of a compiler. Tests shorten it.
var TimeLimit = 20 * time.Second

// MemoryLimit bounds the bytes that one run of a compiler takes.
const MemoryLimit = 1 << 30

// ErrorLimit is how many errors a compiler is asked to report. It reads no further.
const ErrorLimit = 50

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
	Warnings []Warning // from gcc and clang only
	// Unlinked says that there are no errors so far, but that linking might find some.
	Unlinked bool
	// Doubtful are the errors that the project's own build may not have. They are not shown, and Gap says so.
	Doubtful []Error
	Gap      Gap
}

// Gap is a part of a check that needs what only the project's build knows. Its zero value is no gap.
type Gap struct {
	What   string // what was not checked, as a clause
	Remedy string // how to tell darn what it lacks, as a sentence that is the same for all of a project's files
	Trust  string // a folder that need only be trusted, or ""
}

// Warning is something in the text itself that a compiler doubts.
type Warning struct {
	At      int
	Message string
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
	Message string // the compiler's own words, with C++'s types as a person would write them
	Phase   Phase
	FixIts  []analysis.Edits // the compiler's own suggestions, each a whole one
	// Known is what could stand in place of a name that is unknown or out of reach, if the compiler says.
	Known []Declared
	// Notes are what gcc or clang added to the message: all that are about the text itself, and the first few others.
	Notes []Note
}

// Note is a compiler's remark on an error, such as where something was declared.
type Note struct {
	At      int // -1 if it is about another file
	Message string
}

// Declared is a name that a compiler knows, from the file, from those beside it or from a library.
type Declared struct {
	Kind       string // "variable", "method" or "class"
	Name       string
	Type       string // a variable's or a result's; for a class, the package to import it from, if it needs one
	Static     bool
	Parameters []string // their types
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
	// Trusted says that the project's build tool may be run, to ask it for the libraries.
	Trusted bool
}

// Obvious returns an error for each token that the parser is sure is missing.
func Obvious(file *syntax.File) (found []Error) {
	for _, missing := range syntax.SurelyMissing(file) {
		found = append(found, Error{At: missing.Start, Message: fmt.Sprintf("expected '%s'", missing.Text)})
	}
	return found
}

// Offset converts a line and a column of bytes, both from 1, to an offset. Zero counts as the first.
func Offset(lines analysis.Lines, line, column int) int {
	span := lines.Span(min(max(line, 1)-1, lines.Count()))
	return span.Start + min(max(column, 1)-1, span.End-span.Start)
}

// Withheld says that some errors are not shown, and what may explain them.
func Withheld(doubtful []Error, lines analysis.Lines, explanation string) string {
	first := fmt.Sprintf("line %d: %.160s", lines.At(doubtful[0].At)+1, doubtful[0].Message)
	if len(doubtful) == 1 {
		return fmt.Sprintf("an error that %s may explain is not reported (%s)", explanation, first)
	}
	return fmt.Sprintf("errors that %s may explain are not reported (the first is on %s)", explanation, first)
}
