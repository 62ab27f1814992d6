package python

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
)

var running = runner.Runner{
	Recipe:     recipe,
	Readers:    []string{"input", "raw_input", "readline", "get_int", "get_float", "get_string"},
	Doctests:   doctests,
	Probes:     probes,
	ForkServer: forkServerFor,
}

//go:embed warm.py
var warmPython []byte

var warmScript = toolchain.Script{Name: "darn-warm.py", Text: warmPython}

func recipe(p runner.Program) runner.Recipe {
	script := []string{"./" + filepath.Base(p.Path)}
	importPath := p.Folder + string(os.PathListSeparator) + os.Getenv("PYTHONPATH")
	return runner.Recipe{
		Run:         slices.Concat(p.Compiler.Command, script),
		Env:         []string{"PYTHONUTF8=1", "PYTHONPATH=" + importPath},
		Crash:       "Traceback (most recent call last)",
		OutOfMemory: "\nMemoryError",
		ForkServer:  &runner.ForkServer{Interpreter: p.Compiler.Command, Script: warmScript, Arguments: script},
	}
}

// plainCommand matches a command that needs no shell, and runs a script or a module.
var plainCommand = regexp.MustCompile(`^\s*((?:[\w./+-]*/)?python[\d.]*(?: +-[BEOSsu]+)*) +` +
	`((?:-m +[\w.]+|[\w.][\w./+-]*\.py)(?: +[\w./:=,+-]+)*)\s*$`)

func forkServerFor(command string) *runner.ForkServer {
	match := plainCommand.FindStringSubmatch(command)
	if match == nil {
		return nil
	}
	interpreter, arguments := strings.Fields(match[1]), strings.Fields(match[2])
	return &runner.ForkServer{Interpreter: interpreter, Script: warmScript, Arguments: arguments}
}

var probes = &runner.Probes{
	Call: "darn_hit(%d)",
	Wrap: func(text, record string) string { return fmt.Sprintf(recorder, strconv.Quote(record)) + text },
}

const recorder = `def darn_hit(n, seen=set(), open=open):
    if n not in seen:
        seen.add(n)
        with open(%s, "a") as f:
            f.write("%%d\n" %% n)
`
