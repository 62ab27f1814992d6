// Package view writes a program as the backbone reads it: code only, in conventional spacing and
// indentation. Comments, blank lines, line ends and a writer's habits therefore cannot move a score.
// It does not know which backbone that is.
package view

import (
	"strings"

	"darn/analysis/syntax"
)

// A line is cut at these sizes, so that a table of data cannot fill the model's window.
const (
	maxBytes = 400
	maxDepth = 12
)

// Indent returns the white space before a line.
func Indent(line syntax.Line) string { return strings.Repeat("    ", min(line.Depth, maxDepth)) }

// Code returns a line without indentation or line end.
func Code(tokens []syntax.Token) string {
	code := syntax.Format(tokens)
	if strings.ContainsAny(code, "\r\n") { // a string that spans lines
		code = strings.Join(strings.Fields(code), " ")
	}
	return code[:min(len(code), maxBytes)]
}

// Line returns a line with its indentation and line end.
func Line(line syntax.Line) string { return Indent(line) + Code(line.Tokens) + "\n" }

// Lines returns the lines one after another.
func Lines(lines []syntax.Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(Line(line))
	}
	return text.String()
}
