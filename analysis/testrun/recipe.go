package testrun

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/analysis/testrun/internal/cell"
)

// recipe says how to make a text into a run.
type recipe struct {
	project project
	source  string // where the text goes, in a room
	// build, if not nil, gives the compiler's command line, which is run in buildIn.
	build   func(room, source string) []string
	buildIn string
	run     []string
	// python, if not nil, is run with its flags, and script is the rest. Such a run can be kept warm.
	python, script []string
	env            []string
	limits         cell.Limits
	crash          string // what an uncaught exception prints
}

var exampleLimits = cell.Limits{Memory: 1 << 30, File: cell.MaxOutput}

func exampleRecipe(p Target) (r recipe, err error) {
	o, err := compiler.Locate(p.File.Language, p.Compiler)
	if err != nil {
		return r, err
	}
	folder, err := filepath.Abs(filepath.Dir(p.Path))
	r = recipe{source: filepath.Base(p.Path), buildIn: o.Dir, limits: exampleLimits}
	switch p.File.Language {
	case syntax.C:
		r.run = []string{"./program.exe"}
		r.build = func(room, source string) []string {
			return slices.Concat(o.Command, []string{"-iquote", folder, "-x", "c", source, "-x", "none"}, o.Flags,
				[]string{"-w", "-pipe", "-o", filepath.Join(room, r.run[0]), "-lm"})
		}
	case syntax.Python:
		r.python, r.script, r.crash = o.Command, []string{"./" + r.source}, "Traceback (most recent call last)"
		r.run, r.env = slices.Concat(r.python, r.script), []string{"PYTHONUTF8=1", "PYTHONPATH=" + folder + string(os.PathListSeparator) + os.Getenv("PYTHONPATH")}
	case syntax.Java:
		name, folder := compiler.JavaPackage(p.Path, p.File.Text)
		class := strings.TrimPrefix(name+"."+strings.TrimSuffix(r.source, filepath.Ext(r.source)), ".")
		r.run = slices.Concat([]string{compiler.JavaBeside(o.Command[0])}, quickJVM, []string{"-Xmx512m", "-Dfile.encoding=UTF-8", "-cp", ".", class})
		r.crash = `Exception in thread "`
		r.build = func(room, source string) []string {
			return slices.Concat(o.Command, []string{"-J" + quickJVM[0], "-J" + quickJVM[1]},
				[]string{"-proc:none", "-nowarn", "-encoding", "UTF-8", "-sourcepath", folder, "-d", room, source})
		}
	}
	return r, err
}

// sanitized has a C program abort at its first undefined behaviour. The sanitizers reserve terabytes, so
// they must keep the memory limit themselves.
func (r recipe) sanitized() recipe {
	plain := r.build
	r.build = func(room, source string) []string {
		return append(plain(room, source), "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
	}
	r.env = []string{
		fmt.Sprintf("ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:hard_rss_limit_mb=%d", r.limits.Memory>>20), "UBSAN_OPTIONS=abort_on_error=1",
	}
	r.limits.Memory = 0
	return r
}

// plainPython matches a command that needs no shell, and runs a script or a module.
var plainPython = regexp.MustCompile(`^\s*((?:[\w./+-]*/)?python[\d.]*(?: +-[BEOSsu]+)*) +((?:-m +[\w.]+|[\w.][\w./+-]*\.py)(?: +[\w./:=,+-]+)*)\s*$`)

func commandRecipe(ctx context.Context, t Tests, p Target) (r recipe, err error) {
	r = recipe{run: cell.Shell(t.Command), limits: cell.Limits{Memory: 4 << 30, File: 256 << 20}}
	if match := plainPython.FindStringSubmatch(t.Command); match != nil {
		r.python, r.script = strings.Fields(match[1]), strings.Fields(match[2])
	}
	root, err := resolve(t.Dir)
	if err != nil {
		return r, err
	}
	folder, err := resolve(filepath.Dir(p.Path))
	if err != nil {
		return r, err
	}
	if r.source, err = filepath.Rel(root, filepath.Join(folder, filepath.Base(p.Path))); err != nil || !filepath.IsLocal(r.source) {
		return r, fmt.Errorf("it is outside %s, which is all that the test command gets a copy of; run darn from a folder that holds both", root)
	}
	r.project, err = listProject(ctx, root)
	return r, err
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
