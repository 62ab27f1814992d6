package compiler

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
)

// Phase is the stage of a build at which an error shows. An error in one hides those of the next.
type Phase uint8

// The phases, in order.
const (
	Parsing Phase = iota
	Meaning
	Linking
)

// Error is something that stops the build. One in a header is placed at the line that includes it.
type Error struct {
	At      int
	Message string // the compiler's own words
	Phase   Phase
}

var quotation = regexp.MustCompile(`'([^']+)'`)

// Quotes returns what the message quotes: names, tokens and types.
func (e Error) Quotes() []string {
	var quotes []string
	for _, match := range quotation.FindAllStringSubmatch(e.Message, -1) {
		quotes = append(quotes, match[1])
	}
	return quotes
}

// Plain text is parsed because it is the one form that every version of both compilers prints.
var (
	diagnostic = regexp.MustCompile(`^(.+?):(\d+):(?:(\d+):)? (fatal error|error|warning|note): (.*)`)
	inclusion  = regexp.MustCompile(`^(?:In file included|\s+) from (.+?):(\d+)(?::\d+)?[:,]$`)
	ofParsing  = regexp.MustCompile(`^(?:expected|unexpected|extraneous|stray|missing|unterminated|unknown type name|` +
		`invalid preprocessing|invalid suffix|#|empty character|function definition is not allowed|'else' without)`)
)

// parse sorts a compiler's errors by the source that they belong to.
func parse(output string, sources, texts []string) [][]Error {
	found := make([][]Error, len(sources))
	indexOf := func(path string) int {
		return slices.IndexFunc(sources, func(source string) bool { return filepath.Base(source) == filepath.Base(path) })
	}
	indexes := make([]analysis.Lines, len(texts))
	for i, text := range texts {
		indexes[i] = analysis.NewLines(text)
	}
	source, includedAt := 0, ""
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if match := inclusion.FindStringSubmatch(line); match != nil && indexOf(match[1]) >= 0 {
			source, includedAt = indexOf(match[1]), match[2]
		}
		match := diagnostic.FindStringSubmatch(line)
		if match == nil || !strings.HasSuffix(match[4], "error") {
			continue
		}
		file, row, column := match[1], match[2], match[3]
		e := Error{Message: match[5], Phase: Meaning}
		if match[4] == "fatal error" || ofParsing.MatchString(e.Message) {
			e.Phase = Parsing
		}
		if i := indexOf(file); i >= 0 {
			source = i
		} else {
			e.Message = fmt.Sprintf("in %s:%s: %s", filepath.Base(file), row, e.Message)
			row, column = includedAt, ""
		}
		e.At = offset(indexes[source], row, column)
		if !slices.Contains(found[source], e) {
			found[source] = append(found[source], e)
		}
	}
	return found
}

// offset converts a compiler's place. A missing number counts as the first.
func offset(lines analysis.Lines, row, column string) int {
	r, _ := strconv.Atoi(row)
	c, _ := strconv.Atoi(column)
	span := lines.Span(max(r-1, 0))
	return min(span.Start+max(c-1, 0), span.End)
}
