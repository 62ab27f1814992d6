package python

import (
	"context"
	_ "embed"
	"path/filepath"

	"darn/analysis"
	"darn/analysis/internal/process"
	"darn/analysis/internal/toolchain"
)

var tools = toolchain.Toolchain{
	What:  "Python interpreter",
	Names: []string{"python3", "python", "py"},
	Install: map[string]string{
		"linux": "run 'sudo apt install python3' (Debian, Ubuntu) or 'sudo dnf install python3' (Fedora)",
		"":      "get Python 3 from python.org",
	},
	Start: start,
}

//go:embed check.py
var checkPython []byte

func start(_ context.Context, o toolchain.Options) (toolchain.Compiler, error) {
	// With -I and -S nothing is imported from the project, the environment or any site-packages.
	h := toolchain.Helper{
		Command: process.Command{Args: append(o.Command, "-I", "-S", "-B"), Memory: toolchain.MemoryLimit},
		Script:  toolchain.Script{Name: "check.py", Text: checkPython},
		Request: func(path string, _ analysis.Lines, text, _ string) []string {
			return []string{folderOf(path), text}
		},
	}
	return h.Start()
}

// folderOf returns the folder in which a program's own modules are, or "" if it has none.
func folderOf(path string) string {
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return ""
	}
	return filepath.Dir(absolute)
}
