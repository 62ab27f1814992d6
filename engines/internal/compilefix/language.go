package compilefix

import "darn/engines/internal/compilefix/explain"

// Language is what compile fixes need to know of a language.
type Language struct {
	Errors explain.Rules
}

// Codes returns, in sorted order, every code that one of the language's errors can have. "other" is among them.
func (l *Language) Codes() []string { return l.Errors.Codes() }
