package compiler

import (
	"context"
	_ "embed"

	"darn/analysis"
)

var pythonToolchain = toolchain{
	what:  "Python interpreter",
	names: []string{"python3", "python"},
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
		args: append(o.Command, "-I", "-S", "-B"), name: "check.py", script: checkPython,
		request: func(_ string, _ analysis.Lines, text string) []string { return []string{text} },
	}
	return h, h.start()
}
