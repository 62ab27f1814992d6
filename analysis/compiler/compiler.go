// Package compiler asks the user's own gcc or clang what is wrong with a C program. It compiles copies in
// a scratch folder and never runs them. It knows nothing of how errors are mended.
package compiler

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/internal/process"
)

const timeLimit = 20 * time.Second

// Options chooses a compiler. The zero value takes the first on the PATH.
type Options struct {
	Command []string // the program, and any arguments that belong to it
	Flags   []string
	Dir     string // what relative paths in either refer to; the working directory if empty
}

// Compiler is safe for concurrent use.
type Compiler struct {
	Version string // the first line of its --version
	options Options
}

// MissingError says that there is no compiler to run.
type MissingError struct{ Wanted string }

func (e *MissingError) Error() string {
	remedy := map[string]string{
		"darwin":  "run 'xcode-select --install'",
		"windows": "install MSYS2, run 'pacman -S mingw-w64-ucrt-x86_64-gcc' in it, and add its ucrt64\\bin folder to PATH",
	}[runtime.GOOS]
	if remedy == "" {
		remedy = "run 'sudo apt install build-essential' (Debian, Ubuntu) or 'sudo dnf install gcc' (Fedora)"
	}
	if e.Wanted != "" {
		return fmt.Sprintf("the C compiler %q was not found; correct CC or darn.toml, or to install one, %s", e.Wanted, remedy)
	}
	return "no C compiler (gcc, clang or cc) is on the PATH; to install one, " + remedy
}

// Find locates a compiler and learns which flags it takes.
func Find(ctx context.Context, o Options) (*Compiler, error) {
	command, err := locate(o)
	if err != nil {
		return nil, err
	}
	c := &Compiler{options: Options{Command: command, Dir: o.Dir}}
	output, ok, err := c.run(ctx, "", "--version")
	if err != nil {
		return nil, err
	}
	if c.Version = firstLine(output); !ok {
		return nil, fmt.Errorf("%s does not answer --version as gcc and clang do (%s); set CC to one of them", command[0], c.Version)
	}
	ours := []string{"-fno-caret-diagnostics", "-fno-color-diagnostics", "-ferror-limit=50"}
	if !strings.Contains(output, "clang") {
		ours = []string{"-fno-diagnostics-show-caret", "-fdiagnostics-color=never", "-fmax-errors=50", "-ftrack-macro-expansion=0"}
		// From version 11, gcc counts columns as a terminal shows them unless told otherwise.
		const inBytes = "-fdiagnostics-column-unit=byte"
		if _, ok, err := c.run(ctx, "", inBytes, "-E", "-x", "c", os.DevNull); err != nil {
			return nil, err
		} else if ok {
			ours = append(ours, inBytes)
		}
	}
	c.options.Flags = slices.Concat(o.Flags, ours, []string{"-fmessage-length=0"})
	return c, nil
}

func locate(o Options) ([]string, error) {
	if len(o.Command) == 0 {
		for _, name := range []string{"gcc", "clang", "cc"} {
			if path, err := exec.LookPath(name); err == nil {
				return []string{path}, nil
			}
		}
		return nil, &MissingError{}
	}
	name := o.Command[0]
	if filepath.Base(name) != name && !filepath.IsAbs(name) && o.Dir != "" {
		name = filepath.Join(o.Dir, name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, &MissingError{o.Command[0]}
	}
	return append([]string{path}, o.Command[1:]...), nil
}

// Build compiles and links text as if it were the file at path, and returns its errors in order.
// The path is empty for a buffer that was never saved.
func (c *Compiler) Build(ctx context.Context, path, text string) ([]Error, error) {
	var found []Error
	err := inScratch([]string{text}, func(scratch string, sources []string) error {
		args := []string{"-o", filepath.Join(scratch, "program"), "-lm"}
		if strings.EqualFold(filepath.Ext(path), ".h") {
			args = []string{"-fsyntax-only"}
		}
		output, ok, err := c.compile(ctx, scratch, path, sources, args...)
		if ok || err != nil {
			return err
		}
		if found = parse(output, sources, []string{text})[0]; len(found) > 0 {
			return nil
		}
		if !strings.Contains(output, "undefined") && !strings.Contains(output, "Undefined") {
			return c.refusal(output)
		}
		found, err = linkErrors(output, path, text)
		return err
	})
	return found, err
}

// Check returns the errors of several versions of the file at path. It does not link, and shares the
// versions among the cores, so each costs a fraction of a Build.
func (c *Compiler) Check(ctx context.Context, path string, texts []string) ([][]Error, error) {
	found := make([][]Error, len(texts))
	err := inScratch(texts, func(scratch string, sources []string) error {
		group, ctx := errgroup.WithContext(ctx)
		share := (len(texts)-1)/runtime.GOMAXPROCS(0) + 1
		for start := 0; start < len(texts); start += share {
			end := min(start+share, len(texts))
			group.Go(func() error {
				// The driver starts its front end afresh for each file, so one's fatal error hides no other's.
				output, ok, err := c.compile(ctx, scratch, path, sources[start:end], "-fsyntax-only")
				if ok || err != nil {
					return err
				}
				copy(found[start:], parse(output, sources[start:end], texts[start:end]))
				if len(slices.Concat(found[start:end]...)) == 0 {
					return c.refusal(output)
				}
				return nil
			})
		}
		return group.Wait()
	})
	return found, err
}

// inScratch writes the texts under names of our own, so no name of the user's reaches a command line.
func inScratch(texts []string, use func(scratch string, sources []string) error) error {
	scratch, err := os.MkdirTemp("", "darn-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	sources := make([]string, len(texts))
	for i, text := range texts {
		sources[i] = filepath.Join(scratch, fmt.Sprintf("darn%d.c", i))
		if err := os.WriteFile(sources[i], analysis.NewLines(text).Plain(), 0o600); err != nil {
			return err
		}
	}
	return use(scratch, sources)
}

func (c *Compiler) compile(ctx context.Context, scratch, path string, sources []string, mode ...string) (string, bool, error) {
	var includes []string
	if path != "" {
		folder, err := filepath.Abs(filepath.Dir(path))
		if err != nil {
			return "", false, err
		}
		includes = []string{"-iquote", folder}
	}
	// The user's flags follow the sources, where a linker needs libraries to be.
	return c.run(ctx, scratch, slices.Concat(includes, sources, c.options.Flags, mode)...)
}

func (c *Compiler) run(ctx context.Context, scratch string, args ...string) (string, bool, error) {
	env := []string{"LC_ALL=C", "LANGUAGE=en"} // messages are parsed, so they must be in English
	if scratch != "" {
		env = append(env, "TMPDIR="+scratch) // a killed compiler leaves its files behind
	}
	return process.Command{Args: slices.Concat(c.options.Command, args), Dir: c.options.Dir, Env: env, Limit: timeLimit}.Run(ctx)
}

// refusal explains a failure that names no place in the program.
func (c *Compiler) refusal(output string) error {
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool {
		return strings.Contains(line, "warning:") || strings.Contains(line, "note:") || strings.Contains(line, ": In function")
	})
	return fmt.Errorf("%s failed (%s); check the compiler's flags and installation", c.options.Command[0], firstLine(strings.Join(lines, "\n")))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}
