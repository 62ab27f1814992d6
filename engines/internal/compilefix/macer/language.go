package macer

import (
	"sync"

	"darn/engines/internal/compilefix/explain"
)

// Language is what MACER needs to know of a language.
type Language struct {
	Errors explain.Rules
	// Weights is nil until some have been fitted to the language's programs.
	Weights func() (*Weights, error)
	// LibraryMembers says that an undeclared name after a dot is usually a library's, and no mistake.
	LibraryMembers bool
}

// Embedded returns a function that loads stored weights when it is first called.
func Embedded(data []byte) func() (*Weights, error) {
	return sync.OnceValues(func() (*Weights, error) { return Load(data) })
}
