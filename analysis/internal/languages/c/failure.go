package c

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"darn/analysis/internal/process"
	"darn/analysis/internal/toolchain"
)

// What gcc, clang, their tools and the system print when the machine is at fault, or the compiler itself.
var (
	noMemory = regexp.MustCompile(
		`(?i)out of memory|memory exhausted|cannot allocate memory|bad_alloc|allocation failed`)
	diskFull = regexp.MustCompile(`No space left on device|Disk quota exceeded`)
	tooLarge = regexp.MustCompile(`(?i)file size limit exceeded|file too large`)
	crashed  = regexp.MustCompile(`(?i)error: |unimplemented: `)
)

// warningContext matches the lines that go with a warning, and so are no cause of a failure.
var warningContext = regexp.MustCompile(`warning:|note:|: In function|: At top level|: Assembler messages|` +
	`^fix-it:|^(?:In file included|\s+) from |^\d+ warnings? generated`)

// failedError is a failure that names no place in the program.
type failedError struct{ error }

// shortageError is a lack of memory or disk space, which trying again would only repeat.
type shortageError struct{ error }

// explainFailure finds the cause of a failure that is not an error in the program.
func (c *compiler) explainFailure(output string) error {
	name, cause := c.options.Command[0], ""
	for _, line := range messageLines(output, os.TempDir()) {
		if warningContext.MatchString(line) {
			continue
		}
		switch {
		case noMemory.MatchString(line):
			return shortageError{fmt.Errorf("%s ran out of memory, of which darn allows it %d GiB; "+
				"look for an include of a device, or a macro that grows without end", name, toolchain.MemoryLimit>>30)}
		case diskFull.MatchString(line):
			return shortageError{toolchain.ScratchTrouble(errors.New(strings.ToLower(diskFull.FindString(line))))}
		case tooLarge.MatchString(line):
			return shortageError{fmt.Errorf("%s wrote too large a file; "+
				"look for a huge array that has an initial value", name)}
		case cause == "" || !strings.Contains(cause, ": ") && strings.Contains(line, ": "): // a tool names itself first
			cause = strings.TrimSpace(line)
		}
	}
	if len(output) >= process.MaxOutput {
		return failedError{fmt.Errorf("%s failed, and printed more than 1 MiB before it findings why", name)}
	}
	return failedError{fmt.Errorf("%s failed (%.300s); check the compiler's flags and installation", name, cause)}
}
