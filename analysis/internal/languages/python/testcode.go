package python

import (
	"regexp"
	"strings"

	"darn/analysis/internal/runner"
)

var testCode = runner.TestCode{
	Assertion: regexp.MustCompile(`^assert`),
	Marker:    regexp.MustCompile(`^@pytest\.|^class \w+\(.*TestCase\b`),
	Launcher:  regexp.MustCompile(`^(?:unittest\.|doctest\.|pytest\.main\b|testmod\b|run_docstring_examples\b)`),
	Silencer: regexp.MustCompile(`\b(?:unittest|pytest|mark)\.(?:skip|xfail|expectedFailure)|\b[sS]kipTest\b|` +
		`\bexcept\b.*\bAssertionError\b|\b__(?:doc|test)__\s*=[^=]`),
	EntryTest: regexp.MustCompile(`^__name__\s*==\s*["']__main__["']$`),
	Exits:     strings.Fields("exit quit _exit SystemExit"),
	Printers:  strings.Fields("print write"),
	Sources:   strings.Fields("argv stdin open argparse"),
}
