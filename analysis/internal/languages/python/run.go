package python

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/internal/frameworks"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

var running = runner.Runner{
	Recipe:     recipe,
	Readers:    []string{"input", "raw_input", "readline", "get_int", "get_float", "get_string"},
	Doctests:   doctests,
	Probes:     probes,
	ForkServer: forkServerFor,
	OwnCopy:    ownCopy,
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

// plainCommand matches the words, with a NUL after each, of a command that runs a script or a module. Before it may
// stand variables for the environment.
var plainCommand = regexp.MustCompile(`^((?:\w+=[^\0]*\0)*(?:[^\0]*/)?python[\d.]*\0(?:-[BEOSsu]+\0)*)` +
	`((?:-m\0[\w.]+|[^-\0][^\0]*\.py|/[^\0]*/pytest)\0.*)$`)

func forkServerFor(command string) *runner.ForkServer {
	words := frameworks.Words(command)
	if i := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") }); i >= 0 {
		words = slices.Replace(words, i, i+1, throughInterpreter(words[i])...)
	}
	match := plainCommand.FindStringSubmatch(strings.Join(words, "\x00") + "\x00")
	if match == nil {
		return nil
	}
	count := strings.Count(match[1], "\x00")
	interpreter := slices.Concat([]string{"env", "DARN_COMMAND=1"}, words[:count])
	return &runner.ForkServer{Interpreter: interpreter, Script: warmScript, Arguments: words[count:]}
}

var shebang = regexp.MustCompile(`^#! ?(/\S*/python[\d.]*)\r?\n`)

// throughInterpreter returns the words that do what a program does, which for pytest start with its own Python.
func throughInterpreter(program string) []string {
	path, err := exec.LookPath(program)
	if filepath.Base(program) != "pytest" || err != nil || !filepath.IsAbs(path) {
		return []string{program}
	}
	script, _ := os.ReadFile(path) // one that cannot be read has no first line
	if match := shebang.FindSubmatch(script); match != nil {
		return []string{string(match[1]), path}
	}
	return []string{filepath.Join(filepath.Dir(path), "python3"), "-m", "pytest"} // a version manager's stand-ins
}

// ownCopy puts the usual roots of a project's packages ahead of an editable installation of it.
func ownCopy() []string {
	path := slices.Concat([]string{"src", "."}, filepath.SplitList(os.Getenv("PYTHONPATH")))
	return []string{"PYTHONPATH=" + strings.Join(path, string(os.PathListSeparator))}
}

var probes = &runner.Probes{
	Call: "%d in _darn_seen or _darn_hit(%[1]d)",
	Mark: mark,
	Wrap: func(text, record string) string {
		head := preface.FindString(text)
		return head + fmt.Sprintf(recorder, strconv.Quote(record)) + text[len(head):]
	},
}

// preface matches what must stay first in a module: its docstring, and imports from __future__.
var preface = regexp.MustCompile(`^(?:(?:[rRuU]?(?:"""(?s:.*?)"""|'''(?s:.*?)'''|"[^"\n]*"|'[^'\n]*')|` +
	`from +__future__ +import *(?:\([^)]*\)|.*))?[ \t]*(?:#.*)?\r?\n)*`)

func mark(function *syntax.Node) (runner.Part, string) {
	const call = `_darn_test(%d, locals().get("self"))`
	name := function.Name()
	isFixture := function.Parent.Is("decorated_definition") && strings.Contains(function.Sibling(-1).Text(), "fixture")
	switch {
	case isFixture || slices.Contains([]string{"setUp", "setUpClass", "setup_method", "setup_function"}, name):
		return runner.Fixture, call
	case strings.HasPrefix(name, "test"):
		return runner.Test, call
	}
	return runner.NoPart, ""
}

// recorder keeps what the files share on the module sys, and tells child processes of the test. It holds on to what it
// calls, since a test may replace that.
const recorder = `import os as _darn_os, sys as _darn_sys
_darn_seen, _darn_key = vars(_darn_sys).setdefault("_darn", (set(), [_darn_os.environ.get("DARN_KEY", "0").encode()]))
def _darn_hit(n, open=open):
    _darn_seen.add(n)
    with open(%s, "ab", 0) as f:
        f.write(b"%%d %%s\n" %% (n, _darn_key[0]))
def _darn_test(n, case, variable=_darn_os.environ.get, put=_darn_os.putenv):
    run = variable("PYTEST_CURRENT_TEST", "").rpartition(" ")[0] or type(case).__module__ + "." + type(case).__name__
    _darn_key[0] = b"%%d %%s" %% (n, run.encode(errors="replace"))
    put("DARN_KEY", _darn_key[0].decode())
    _darn_seen.clear()
    _darn_hit(-1)
`
