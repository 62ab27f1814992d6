// Package python says how to read, compile and run Python.
package python

import "darn/analysis/internal/language"

// Language is Python.
var Language = &language.Language{Syntax: Syntax, Toolchain: tools, Runner: running}
