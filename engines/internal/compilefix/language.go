package compilefix

import (
	"regexp"

	"darn/engines/internal/compilefix/propose"
)

// Language is what compile fixes need to know of a language.
type Language struct {
	propose.Language
	// FinishesPhases says that the compiler reports nothing of a later phase while an earlier one has errors.
	FinishesPhases bool
	// TypeWarnings, if not nil, matches the warnings that say that a value is used as what it is not.
	TypeWarnings *regexp.Regexp
}

// Codes returns, in sorted order, every code that one of the language's errors can have. "other" is among them.
func (l *Language) Codes() []string { return l.Errors.Codes() }
