package java

import (
	"regexp"
	"strings"

	"darn/analysis/internal/runner"
)

var testCode = runner.TestCode{
	Assertion: regexp.MustCompile(`^assert`),
	Marker:    regexp.MustCompile(`@(?:[\w.]*Test|(?:Before|After)(?:Each|All|Class)?)\b|\bextends\s+TestCase\b`),
	Launcher:  regexp.MustCompile(`^(?:[\w.]+\.)?JUnitCore\.`),
	Silencer: regexp.MustCompile(
		`@(?:Ignore|Disabled)\b|\bassume[A-Z]|\bcatch\s*\(\s*(?:AssertionError|Error|Throwable)\b`),
	Exits:    strings.Fields("exit halt"),
	Printers: strings.Fields("print println printf"),
	Sources:  strings.Fields("args Scanner BufferedReader"),
}
