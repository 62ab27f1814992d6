// Package java says how to read, compile and run Java.
package java

import "darn/analysis/internal/language"

// Language is Java.
var Language = &language.Language{Syntax: Syntax, Toolchain: tools, Runner: running}
