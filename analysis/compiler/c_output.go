package compiler

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
)

// Plain text is parsed because it is the one form that every version of both compilers prints.
var (
	diagnostic = regexp.MustCompile(`^(.+?):(\d+):(?:(\d+):)? (fatal error|error|warning|note): (.*)`)
	inclusion  = regexp.MustCompile(`^(?:In file included|\s+) from (.+?):(\d+)(?::\d+)?[:,]$`)
	fixIt      = regexp.MustCompile(`^fix-it:"(.+)":\{(\d+):(\d+)-(\d+):(\d+)\}:(".*")$`)
	caret      = regexp.MustCompile(`^[ |~]*\^[ ~]*$`)
	implicit   = regexp.MustCompile(`^(?:implicit(?:ly)? declar|call to undeclared).* function '(\w+)'`)
	ofParsing  = regexp.MustCompile(`^(?:expected|unexpected|extraneous|stray|missing|unterminated|unknown type name|` +
		`invalid preprocessing|invalid suffix|#|empty character|function definition is not allowed|'else' without|non-ASCII)`)
)

// inHeader opens the message of an error that is in another file.
const inHeader = "in "

// said is what a compiler printed about one source.
type said struct {
	errors   []Error
	warnings []Warning
	implicit []string // the functions that are called with no declaration
}

type outputReader struct {
	sources []string
	lines   []analysis.Lines
	said    []said

	source     int  // the one being spoken of
	includedAt int  // the line of it that led to the header being spoken of
	attending  bool // the last diagnostic was an error of the source, or a note on one
	newFixIt   bool // the next fix-it is the first of its diagnostic
}

func parse(output string, sources, texts []string) []said {
	r := outputReader{sources: sources, said: make([]said, len(sources))}
	for _, text := range texts {
		r.lines = append(r.lines, analysis.NewLines(text))
	}
	lines := strings.Split(strings.ReplaceAll(output, "\r\n", "\n"), "\n")
	for i, line := range lines {
		if i+1 < len(lines) && caret.MatchString(lines[i+1]) && !strings.HasPrefix(line, filepath.Dir(sources[0])) {
			continue // the user's own code, echoed, which may look like anything
		}
		if match := fixIt.FindStringSubmatch(line); match != nil {
			r.fixIt(match)
		} else if match := inclusion.FindStringSubmatch(line); match != nil && r.indexOf(match[1]) >= 0 {
			r.source, r.includedAt = r.indexOf(match[1]), number(match[2])
		} else if match := diagnostic.FindStringSubmatch(line); match != nil {
			r.diagnostic(match[1], number(match[2]), number(match[3]), match[4], match[5])
		}
	}
	return r.said
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // a column may be missing, and counts as zero
	return n
}

func (r *outputReader) indexOf(path string) int {
	return slices.IndexFunc(r.sources, func(source string) bool { return filepath.Base(source) == filepath.Base(path) })
}

func (r *outputReader) diagnostic(file string, line, column int, severity, message string) {
	if r.newFixIt = true; severity == "note" {
		return
	}
	e := Error{Message: message, Phase: Meaning}
	if severity == "fatal error" || ofParsing.MatchString(message) {
		e.Phase = Parsing
	}
	if i := r.indexOf(file); i >= 0 {
		r.source = i
	} else {
		e.Message = fmt.Sprintf("%s%s:%d: %s", inHeader, filepath.Base(file), line, message)
		line, column = r.includedAt, 0
	}
	s := &r.said[r.source]
	if match := implicit.FindStringSubmatch(message); match != nil {
		s.implicit = append(s.implicit, match[1])
	}
	e.At = offset(r.lines[r.source], line, column)
	if severity == "warning" && r.indexOf(file) >= 0 {
		s.warnings = append(s.warnings, Warning{e.At, message})
	}
	if r.attending = severity != "warning" && !slices.ContainsFunc(s.errors, e.Same); r.attending {
		s.errors = append(s.errors, e)
	}
}

func (r *outputReader) fixIt(match []string) {
	text, err := strconv.Unquote(match[6])
	if err != nil || !r.attending || r.indexOf(match[1]) != r.source {
		return
	}
	lines, errs := r.lines[r.source], r.said[r.source].errors
	span := analysis.Span{Start: offset(lines, number(match[2]), number(match[3])), End: offset(lines, number(match[4]), number(match[5]))}
	e := &errs[len(errs)-1]
	if r.newFixIt {
		e.FixIts, r.newFixIt = append(e.FixIts, nil), false
	}
	edits := &e.FixIts[len(e.FixIts)-1]
	overlaps := func(other analysis.Edit) bool { return other.Start < span.End && span.Start < other.End }
	if span.Start <= span.End && !slices.ContainsFunc(*edits, overlaps) {
		*edits = append(*edits, analysis.Edit{Span: span, Text: strings.ReplaceAll(text, "\n", lines.Ending())})
		slices.SortStableFunc(*edits, func(a, b analysis.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	}
}
