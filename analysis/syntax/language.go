// Package syntax reads a program with tree-sitter and hands out plain values: tokens, scopes and
// statements. It does not decide what is an error, since valid C with macros often fails to parse.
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

// Language is a row of the language table.
type Language struct {
	Name        string
	LineComment string
	Library     []string // the commonest names that a program uses without declaring
	Offside     bool     // line ends and indentation are syntax
	HasHeaders  bool     // declarations are shared between files by including headers
	Sample      string   // a tiny correct program, which shows whether the compiler works

	extensions []string
	grammar    *sitter.Language
	lexeme     *regexp.Regexp // matches one token or comment at the start of a text
	keywords   map[string]bool
	literals   map[string]bool      // node types that are one token, whatever their children
	blocks     map[string]bool      // node types whose contents are indented
	scopes     map[string]bool      // node types that bound the names declared in them
	statements map[string]Statement // by node type
	// declare returns what a node declares. The scope is the one around it.
	declare func(node *sitter.Node, kind string, source []byte, scope analysis.Span) []Symbol
}

var languages = []*Language{C, Python, Java}

// Names returns those of every language.
func Names() (all []string) {
	for _, l := range languages {
		all = append(all, l.Name)
	}
	return all
}

// Named returns the language of that name, or nil.
func Named(name string) *Language {
	return find(func(l *Language) bool { return l.Name == name })
}

// ForPath returns the language that a file's extension names, or nil.
func ForPath(path string) *Language {
	extension := strings.ToLower(filepath.Ext(path))
	return find(func(l *Language) bool { return slices.Contains(l.extensions, extension) })
}

func find(match func(*Language) bool) *Language {
	if i := slices.IndexFunc(languages, match); i >= 0 {
		return languages[i]
	}
	return nil
}

// Extensions returns those of every language, without their dots.
func Extensions() (all []string) {
	for _, l := range languages {
		for _, extension := range l.extensions {
			all = append(all, extension[1:])
		}
	}
	return all
}

// Keywords returns the reserved words, sorted.
func (l *Language) Keywords() []string { return slices.Sorted(maps.Keys(l.keywords)) }

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}
