// Package languages lists the languages. Each has a folder here, and no other code of analysis names one.
package languages

import (
	"darn/analysis/internal/language"
	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/languages/cpp"
	"darn/analysis/internal/languages/java"
	"darn/analysis/internal/languages/python"
	"darn/analysis/syntax"
)

// All has a row for each language.
var All = []*language.Language{
	c.Language,
	python.Language,
	java.Language,
	cpp.Language,
}

// Of returns the row that has a syntax. For one that is not listed, it returns a row with everything off.
func Of(s *syntax.Language) *language.Language {
	for _, l := range All {
		if l.Syntax == s {
			return l
		}
	}
	return &language.Language{Syntax: s}
}
