// Package languages lists what the engines know of each language. Only package engines and the lab look a
// language up. They hand each job its own part.
package languages

import (
	"darn/analysis/syntax"
	"darn/engines/internal/languages/c"
	"darn/engines/internal/languages/cpp"
	"darn/engines/internal/languages/java"
	"darn/engines/internal/languages/language"
	"darn/engines/internal/languages/python"
)

// All has a row for each of package syntax's languages.
var All = []*language.Language{
	c.Language,
	python.Language,
	java.Language,
	cpp.Language,
}

// Of returns what the engines know of a language.
func Of(grammar *syntax.Language) *language.Language {
	for _, l := range All {
		if l.Name == grammar.Name {
			return l
		}
	}
	panic("package languages has no row for " + grammar.Name)
}
