// Package grammars lists the grammars. Package syntax imports it, so it cannot be the list in package languages,
// whose compiler drivers import syntax.
package grammars

import (
	"darn/analysis/internal/grammar"
	"darn/analysis/internal/languages/c/cgrammar"
	"darn/analysis/internal/languages/cpp/cppgrammar"
	"darn/analysis/internal/languages/java/javagrammar"
	"darn/analysis/internal/languages/python/pythongrammar"
)

// All has a row for each language.
var All = []grammar.Grammar{
	cgrammar.Grammar,
	pythongrammar.Grammar,
	javagrammar.Grammar,
	cppgrammar.Grammar,
}
