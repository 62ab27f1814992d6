// Package initguard suppresses the side effects of importing github.com/sugarme/tokenizer, whose init logs a
// line and creates ~/.cache/tokenizer, and ends the program if it cannot.
//
// Go initialises packages that are ready in the order of their import paths. This one sorts first and
// imports nothing that the library does not, so it runs first. Keep both true.
package initguard

import (
	"io"
	"log"
	"os"
)

const variable = "GO_TOKENIZER"

func init() {
	log.SetOutput(io.Discard)
	_ = os.Setenv(variable, string(os.PathSeparator)) // a folder that exists already
}

// Restore undoes this package's init, once the library's has run.
func Restore() {
	log.SetOutput(os.Stderr)
	_ = os.Unsetenv(variable)
}
