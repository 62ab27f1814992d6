// Package syntax reads a program with tree-sitter and hands out plain values: tokens, scopes and statements.
// It knows no language: each brings a Grammar. Package darn/analysis/syntax is its public face.
package syntax

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"darn/analysis"
)

// Language is a programming language that darn can read.
type Language struct {
	Name        string
	LineComment string
	Library     []string // the commonest names that a program uses without declaring
	Offside     bool     // line ends and indentation are syntax
	HasHeaders  bool     // declarations are shared between files by including headers
	Sample      string   // a tiny correct program, which shows whether the compiler works

	grammar Grammar
}

// Grammar says how to read a language. The first three fields are required, and any other is off when left out.
type Grammar struct {
	Extensions []string // in lower case, with their dots
	Parser     *sitter.Language
	Lexeme     *regexp.Regexp // made by Lexeme

	Keywords   map[string]bool
	Literals   map[string]bool      // node types that are one token, whatever their children
	Blocks     map[string]bool      // node types whose contents are indented
	Scopes     map[string]bool      // node types that bound the names declared in them
	Statements map[string]Statement // by node type
	// Declare returns what a node declares. The scope is the one around the node.
	Declare func(node *sitter.Node, kind string, source []byte, scope analysis.Span) []Symbol

	// Kinds maps the grammar's node types to the kinds that all languages share, which tree.go lists.
	Kinds map[string]string
	// Fields does the same for the fields of each shared kind.
	Fields map[string]map[string]string

	// Closers holds the tokens that are surely missing when the parser has to assume one.
	Closers map[string]bool
	// Macros says that a name may stand for any syntax, so that valid code can fail to parse.
	Macros bool
	// SlowComments says that the parser looks ahead over all the line comments that follow each one.
	SlowComments bool
}

// Define joins a language's traits to its grammar.
func Define(traits Language, grammar Grammar) *Language {
	traits.grammar = grammar
	return &traits
}

// Extensions returns a language's file extensions, with their dots.
func Extensions(l *Language) []string { return l.grammar.Extensions }

// Claims reports whether a file has one of a language's extensions.
func Claims(l *Language, path string) bool {
	return slices.Contains(l.grammar.Extensions, strings.ToLower(filepath.Ext(path)))
}

// Keywords returns the reserved words, sorted.
func (l *Language) Keywords() []string { return slices.Sorted(maps.Keys(l.grammar.Keywords)) }

// Set makes a set of the words in a text.
func Set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}
