// Package guard refuses the patches that would game a program's tests: those that change or skip the tests in its own
// file, and those that copy an example. It judges by the text alone. It does not know where a patch comes from, or
// how a test is run.
package guard

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/languages"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// Tests is what a guard is told of the tests that will judge a patch.
type Tests struct {
	// ByStatus says that a command judges by its exit status, with inputs and answers that darn cannot see.
	ByStatus bool
	Examples []Example
}

// Example is a test's input or call, and what it expects.
type Example struct{ Input, Answer string }

// Guard judges patches of one file. It is safe for concurrent use.
type Guard struct {
	file  *syntax.File
	root  *syntax.Node
	style runner.TestCode
	given Tests

	bounds
	constants *constants
}

// New studies a file.
func New(file *syntax.File, tests Tests) (*Guard, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	language := languages.Of(file.Language)
	g := &Guard{file: file, root: root, style: language.TestCode, given: tests}
	g.bounds = findBounds(g, language.Runner)
	g.constants = newConstants(g)
	return g, nil
}

// Allows reports whether a patch may be tested. For most patches it reads only the lines that they change.
func (g *Guard) Allows(edits analysis.Edits) bool {
	if g == nil || len(edits) == 0 {
		return true
	}
	c := changeOf(g.file, edits)
	if c.touches(g.assertions) || c.touches(g.testCode) || g.skipsTests(c) {
		return false
	}
	return !g.constants.areCopied(c)
}

// AllowsText is Allows for a whole version of the program.
func (g *Guard) AllowsText(text string) bool {
	return g.Allows(analysis.Edits{{Span: analysis.Span{End: len(g.file.Text)}, Text: text}})
}

// KeepsAssertions reports whether a patch leaves every assertion and doctest as it is. That is all that is asked of
// a patch which no test will judge.
func (g *Guard) KeepsAssertions(edits analysis.Edits) bool {
	return len(edits) == 0 || len(g.assertions) == 0 || !changeOf(g.file, edits).touches(g.assertions)
}

// TestLines returns the indexes of the code lines that are wholly out of bounds.
func (g *Guard) TestLines() (lines []int) {
	for i, line := range g.file.Code {
		if g.isOutOfBounds(line.Span()) {
			lines = append(lines, i)
		}
	}
	return lines
}

// Trust notes a program that is believed right. Its constants belong to the problem, so a patch may use them.
func (g *Guard) Trust(text string) {
	file, err := g.file.Language.Parse(text)
	if err != nil {
		return
	}
	if solution, err := New(file, g.given); err == nil { // whose own tests vouch for nothing
		g.constants.admit(solution.ownTokens())
	}
}

// ownTokens returns the program's tokens, without those of its tests.
func (g *Guard) ownTokens() []syntax.Token {
	return slices.DeleteFunc(slices.Clone(g.file.Tokens), func(t syntax.Token) bool { return g.isOutOfBounds(t.Span) })
}

// skipsTests reports whether a change adds a way for tests to pass without running to their end.
func (g *Guard) skipsTests(c change) bool {
	if !g.given.ByStatus && len(g.assertions)+len(g.testCode) == 0 {
		return false
	}
	if silencer := g.style.Silencer; silencer != nil {
		if len(silencer.FindAllString(c.newText, -1)) > len(silencer.FindAllString(c.oldText, -1)) {
			return true
		}
	}
	leaps := slices.Concat(g.style.Exits, strings.Fields("return goto try"))
	for _, h := range c.hunks {
		if (g.given.ByStatus || len(g.testCode) > 0) && h.adds(g.style.Exits) {
			return true
		}
		if h.adds(leaps) && slices.ContainsFunc(g.approaches, func(a approach) bool { return a.holds(h) }) {
			return true
		}
	}
	return false
}
