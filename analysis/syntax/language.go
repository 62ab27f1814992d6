// Package syntax reads a program with tree-sitter and hands out plain values: tokens, scopes and statements.
// It does not decide what is an error, since valid C with macros often fails to parse.
package syntax

import (
	"maps"
	"slices"

	"darn/analysis/internal/grammar"
	"darn/analysis/internal/languages/grammars"
)

// Language is a programming language that darn can read.
type Language struct {
	Name        string
	LineComment string
	Library     []string // the commonest names that a program uses without declaring
	Offside     bool     // line ends and indentation are syntax
	HasHeaders  bool     // declarations are shared between files by including headers
	Sample      string   // a tiny correct program, which shows whether the compiler works

	grammar grammar.Grammar
}

var languages = func() (all []*Language) {
	for _, g := range grammars.All {
		all = append(all, &Language{
			Name:        g.Name,
			LineComment: g.LineComment,
			Library:     g.Library,
			Offside:     g.Offside,
			HasHeaders:  g.HasHeaders,
			Sample:      g.Sample,
			grammar:     g,
		})
	}
	return all
}()

// Three of the languages have variables. Named and ForPath find any of them.
var (
	C      = Named("c")
	Python = Named("python")
	Java   = Named("java")
)

// Names returns the name of every language.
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
	extension := extensionOf(path)
	return find(func(l *Language) bool { return slices.Contains(l.grammar.Extensions, extension) })
}

func find(match func(*Language) bool) *Language {
	if i := slices.IndexFunc(languages, match); i >= 0 {
		return languages[i]
	}
	return nil
}

// Extensions returns the file extensions of every language, without their dots.
func Extensions() (all []string) {
	for _, l := range languages {
		for _, extension := range l.grammar.Extensions {
			all = append(all, extension[1:])
		}
	}
	return all
}

// Keywords returns the reserved words, sorted.
func (l *Language) Keywords() []string { return slices.Sorted(maps.Keys(l.grammar.Keywords)) }
