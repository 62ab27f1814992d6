package compiler

import (
	"context"
	_ "embed"

	"darn/analysis"
	"darn/analysis/internal/process"
)

var pythonToolchain = toolchain{
	what:  "Python interpreter",
	names: []string{"python3", "python", "py"},
	install: map[string]string{
		"linux": "run 'sudo apt install python3' (Debian, Ubuntu) or 'sudo dnf install python3' (Fedora)",
		"":      "get Python 3 from python.org",
	},
	start: startPython,
}

//go:embed helpers/check.py
var checkPython []byte

func startPython(_ context.Context, o Options) (Compiler, error) {
	// With -I and -S nothing is imported from the project, the environment or any site-packages.
	h := &helper{
		command: process.Command{Args: append(o.Command, "-I", "-S", "-B"), Memory: memoryLimit},
		name:    "check.py", script: checkPython,
		request: func(_ string, _ analysis.Lines, text string) []string { return []string{text} },
	}
	return h.open()
}
