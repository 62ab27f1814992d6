package mutation

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// Mutator mutates the lines of one file. It is not safe for concurrent use.
type Mutator struct {
	File *syntax.File
	// Lines is what every generator of patches knows of the file.
	Lines *site.Program

	language *Language
	weights  *Weights
	patterns map[string][]syntax.Token // a cache for the method code
}

// Study prepares to mutate a file. Only Site.Mutations needs the weights.
func Study(file *syntax.File, language *Language, w *Weights) (*Mutator, error) {
	lines, err := site.Study(file)
	if err != nil {
		return nil, err
	}
	if language.For != nil {
		language = language.For(file)
	}
	patterns := map[string][]syntax.Token{}
	return &Mutator{File: file, Lines: lines, language: language, weights: w, patterns: patterns}, nil
}

// For prepares to mutate another version of the file.
func (m *Mutator) For(file *syntax.File) (*Mutator, error) { return Study(file, m.language, m.weights) }

// fittedAs names the language as the rules and the ranker know it.
func (m *Mutator) fittedAs() string { return cmp.Or(m.language.FittedAs, m.File.Language.Name) }

// code returns the tokens of a pattern, as the file's own language spells them.
func (m *Mutator) code(pattern string) []syntax.Token {
	tokens, ok := m.patterns[pattern]
	if ok {
		return tokens
	}
	for _, t := range m.File.Language.Lex(pattern) {
		if spelling, ok := m.language.Spellings[t.Text]; ok {
			tokens = append(tokens, m.File.Language.Lex(spelling)...)
		} else {
			tokens = append(tokens, t)
		}
	}
	m.patterns[pattern] = slices.Clip(tokens)
	return m.patterns[pattern]
}

// among reports whether a word is in a list that spaces separate.
func among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }
