package c

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/process"
	"darn/analysis/internal/toolchain"
)

// Plain text is parsed because it is the one form that every version of both compilers prints.
var (
	diagnostic = regexp.MustCompile(`^(.+?):(\d+):(?:(\d+):)? (fatal error|error|warning|note): (.*)`)
	inclusion  = regexp.MustCompile(`^(?:In file included|\s+) from (.+?):(\d+)(?::\d+)?[:,]$`)
	fixIt      = regexp.MustCompile(`^fix-it:"(.+)":\{(\d+):(\d+)-(\d+):(\d+)\}:(".*")$`)
	caret      = regexp.MustCompile(`^[ |~]*\^[ ~]*$`)
	echoed     = regexp.MustCompile(`^ *\d* \| `) // by a clang that numbers its lines
	implicit   = regexp.MustCompile(`^(?:implicit(?:ly)? declar|call to undeclared).* function '(\w+)'`)
	ofParsing  = regexp.MustCompile(`^(?:expected|unexpected|extraneous|stray|missing|unterminated|` +
		`unknown type name|invalid preprocessing|invalid suffix|#|empty character|` +
		`function definition is not allowed|'else' without|non-ASCII|` +
		`a function-definition|'\w+' does not name a type|extended character|unable to find \w+ literal|found ':')`)
	// ofFlow matches the warnings, made errors by a flag, that are not looked for in a function with another error.
	ofFlow = regexp.MustCompile(`\[-Werror.*(?:unused|uninitialized|return-type|overflow|bounds|fallthrough)`)
)

// inHeader opens the message of an error that is in another file.
const inHeader = "in "

// findings is what a compiler printed about one source.
type findings struct {
	errors   []toolchain.Error
	warnings []toolchain.Warning
	implicit []string // the functions that are called with no declaration
	failed   bool     // the compiler broke down, and the one error says how
}

type outputReader struct {
	sources  map[string]int // by base name
	lines    []analysis.Lines
	findings []findings

	source     int  // the source that the output is now about
	includedAt int  // the line of it that led to the header that the output is now about
	afterError bool // the last diagnostic was an error of the source, or a note on one
	doubtful   bool
	isReason   bool // the next error only gives the reason for the last
	trail      trail
	newFixIt   bool // the next fix-it is the first of its diagnostic
}

// parse reads what one run printed. It is doubtful if a source may have failed with no error to show for it:
// the output was cut short, the compiler broke down, or there is an error that no source owns.
func parse(output string, sources, texts []string) (results []findings, doubtful bool) {
	r := outputReader{sources: map[string]int{}, findings: make([]findings, len(sources))}
	r.doubtful = len(output) >= process.MaxOutput
	for i, text := range texts {
		r.lines = append(r.lines, analysis.NewLines(text))
		r.sources[filepath.Base(sources[i])] = i
	}
	lines := messageLines(output, filepath.Dir(sources[0]))
	for i, line := range lines {
		if match := fixIt.FindStringSubmatch(line); match != nil {
			r.fixIt(match)
		} else if match := inclusion.FindStringSubmatch(line); match != nil && r.indexOf(match[1]) >= 0 {
			r.switchTo(r.indexOf(match[1]))
			r.includedAt = number(match[2])
		} else if match := diagnostic.FindStringSubmatch(line); match != nil && !diskFull.MatchString(line) {
			r.diagnostic(place{match[1], number(match[2]), number(match[3])}, match[4], match[5], lines[i+1:])
		} else if !r.trail.follow(line) && brokeDown(line) {
			r.doubtful = true
		}
	}
	for _, s := range r.findings {
		putInPlace(s.errors)
	}
	return r.findings, r.doubtful
}

// brokeDown reports whether a line that is no diagnostic says that the compiler failed.
func brokeDown(line string) bool {
	return (crashed.MatchString(line) || noMemory.MatchString(line)) && !strings.Contains(line, "too many errors")
}

// messageLines returns the lines of the output less those that echo the user's code, which may look like anything.
// The sources are in or under the folder.
func messageLines(output, folder string) (kept []string) {
	lines := strings.Split(strings.ReplaceAll(output, "\r\n", "\n"), "\n")
	for i, line := range lines {
		underlined := i+1 < len(lines) && caret.MatchString(lines[i+1]) && !strings.HasPrefix(line, folder)
		if !underlined && !echoed.MatchString(line) {
			kept = append(kept, line)
		}
	}
	return kept
}

func (r *outputReader) switchTo(source int) {
	if source != r.source {
		r.source, r.includedAt, r.afterError = source, 0, false
		r.isReason, r.trail = false, trail{}
	}
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // a column may be missing, and counts as zero
	return n
}

func (r *outputReader) indexOf(path string) int {
	if i, ok := r.sources[filepath.Base(path)]; ok {
		return i
	}
	return -1
}

// place is where a compiler says that something is.
type place struct {
	file         string
	line, column int
}

func (r *outputReader) diagnostic(at place, severity, message string, following []string) {
	r.newFixIt = true
	isReason := r.isReason && severity == "error"
	r.isReason = severity == "note" && givesReasons(message)
	if severity == "note" || isReason {
		r.note(at, message)
		return
	}
	e := toolchain.Error{Message: message, Phase: phaseOf(severity, message)}
	if severity != "warning" && r.indexOf(at.file) < 0 {
		var isNew bool
		if at, isNew = r.blame(&e, at, following); !isNew {
			r.afterError = false
			return
		}
	}
	line, column := at.line, at.column
	if i := r.indexOf(at.file); i >= 0 {
		r.switchTo(i)
	} else {
		e.Message = fmt.Sprintf("%s%s:%d: %s", inHeader, filepath.Base(at.file), line, message)
		line, column = r.includedAt, 0
		r.doubtful = r.doubtful || line == 0 && severity != "warning"
	}
	s := &r.findings[r.source]
	if match := implicit.FindStringSubmatch(message); match != nil {
		s.implicit = append(s.implicit, match[1])
	}
	e.At = toolchain.Offset(r.lines[r.source], line, column)
	if severity == "warning" && r.indexOf(at.file) >= 0 {
		s.warnings = append(s.warnings, toolchain.Warning{At: e.At, Message: message})
	}
	covers := func(other toolchain.Error) bool { return other.Same(e) || other.At == e.At && wasMoved(other) }
	r.afterError = severity != "warning" && !slices.ContainsFunc(s.errors, covers)
	if r.afterError {
		s.errors = append(s.errors, e)
	}
}

func phaseOf(severity, message string) toolchain.Phase {
	switch {
	case severity == "fatal error" || ofParsing.MatchString(message):
		return toolchain.Parsing
	case ofFlow.MatchString(message):
		return toolchain.Flow
	}
	return toolchain.Meaning
}

// note adds a remark to the last error. Of those about other files, which can fill pages, it keeps the first few.
func (r *outputReader) note(at place, message string) {
	const mostElsewhere, most = 3, 12
	if !r.afterError {
		return
	}
	errs := r.findings[r.source].errors
	e := &errs[len(errs)-1]
	if r.indexOf(at.file) == r.source && len(e.Notes) < most {
		offset := toolchain.Offset(r.lines[r.source], at.line, at.column)
		e.Notes = append(e.Notes, toolchain.Note{At: offset, Message: message})
	} else if len(e.Notes) < mostElsewhere {
		e.Notes = append(e.Notes, toolchain.Note{At: -1, Message: message})
	}
}

func (r *outputReader) fixIt(match []string) {
	text, err := strconv.Unquote(match[6])
	if err != nil || !r.afterError || r.indexOf(match[1]) != r.source {
		return
	}
	lines, errs := r.lines[r.source], r.findings[r.source].errors
	span := analysis.Span{
		Start: toolchain.Offset(lines, number(match[2]), number(match[3])),
		End:   toolchain.Offset(lines, number(match[4]), number(match[5])),
	}
	e := &errs[len(errs)-1]
	if r.newFixIt {
		e.FixIts = append(e.FixIts, nil)
		r.newFixIt = false
	}
	edits := &e.FixIts[len(e.FixIts)-1]
	overlaps := func(other analysis.Edit) bool { return other.Start < span.End && span.Start < other.End }
	if span.Start <= span.End && !slices.ContainsFunc(*edits, overlaps) {
		*edits = append(*edits, analysis.Edit{Span: span, Text: strings.ReplaceAll(text, "\n", lines.Ending())})
		slices.SortStableFunc(*edits, func(a, b analysis.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	}
}
