package compiler

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/internal/process"
)

var cToolchain = toolchain{
	what:  "C compiler",
	names: []string{"gcc", "clang", "cc"},
	install: map[string]string{
		"darwin":  "run 'xcode-select --install'",
		"windows": `install MSYS2, run 'pacman -S mingw-w64-ucrt-x86_64-gcc' in it, and add its ucrt64\bin folder to PATH`,
		"":        "run 'sudo apt install build-essential' (Debian, Ubuntu) or 'sudo dnf install gcc' (Fedora)",
	},
	start: startC,
}

type cCompiler struct {
	version string
	options Options
}

func (c *cCompiler) Version() string { return c.version }
func (c *cCompiler) Close()          {}

// gccFlags are newest first, so that an older gcc is one that takes only the later ones.
var gccFlags = []string{
	"-fdiagnostics-column-unit=byte", // from 11, which otherwise counts columns as a terminal shows them
	"-fdiagnostics-parseable-fixits", // from 7
	"-fdiagnostics-color=never",      // from 4.9
	"-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0", "-fmax-errors=50",
}

// clang would drop its fix-its along with its carets, so it keeps those.
var clangFlags = []string{"-fdiagnostics-parseable-fixits", "-fno-color-diagnostics", "-ferror-limit=50"}

func startC(ctx context.Context, o Options) (Compiler, error) {
	c := &cCompiler{options: o}
	output, ok, err := c.run(ctx, "", "--version")
	if err != nil {
		return nil, err
	}
	if c.version = firstLine(output); !ok {
		return nil, fmt.Errorf("%s does not answer --version as gcc and clang do (%s); set CC to one of them", o.Command[0], c.version)
	}
	ours := clangFlags
	if !strings.Contains(output, "clang") {
		for ours = gccFlags; len(ours) > 0; ours = ours[1:] {
			if _, ok, err = c.run(ctx, "", append([]string{"-E", "-x", "c", os.DevNull}, ours...)...); ok || err != nil {
				break
			}
		}
	}
	// The warning of an undeclared function is how a check knows that linking is needed.
	theirs := slices.DeleteFunc(slices.Clone(o.Flags), func(flag string) bool { return flag == "-w" })
	c.options.Flags = slices.Concat(theirs, ours, []string{"-fmessage-length=0", "-Wimplicit-function-declaration"})
	return c, err
}

// Check shares the texts among the cores.
func (c *cCompiler) Check(ctx context.Context, path string, texts []string) ([]Report, error) {
	reports := make([]Report, len(texts))
	err := inScratch(texts, func(scratch string, sources []string) error {
		group, ctx := errgroup.WithContext(ctx)
		share := (len(texts)-1)/runtime.GOMAXPROCS(0) + 1
		for start := 0; start < len(texts); start += share {
			end := min(start+share, len(texts))
			group.Go(func() error {
				return c.check(ctx, scratch, path, sources[start:end], texts[start:end], reports[start:end])
			})
		}
		return group.Wait()
	})
	return reports, err
}

func (c *cCompiler) check(ctx context.Context, scratch, path string, sources, texts []string, reports []Report) error {
	// The driver starts its front end afresh for each file, so one's fatal error hides no other's.
	output, ok, err := c.compile(ctx, scratch, path, sources, "-fsyntax-only")
	if err != nil {
		return err
	}
	heard, project := parse(output, sources, texts), c.project(path)
	if !ok && !slices.ContainsFunc(heard, func(s said) bool { return len(s.errors) > 0 }) {
		return c.refusal(output)
	}
	for i, s := range heard {
		if project.unknown {
			reports[i].Errors, err = certain(s.errors, texts[i])
		} else if reports[i] = (Report{Errors: s.errors, Warnings: s.warnings}); len(s.errors) == 0 && !c.options.Complete && !isHeader(path) {
			reports[i].Unlinked, err = needsLinking(s, texts[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *cCompiler) Link(ctx context.Context, path, text string) (found []Error, err error) {
	err = inScratch([]string{text}, func(scratch string, sources []string) error {
		output, ok, err := c.compile(ctx, scratch, path, sources, "-o", filepath.Join(scratch, "program"), "-lm")
		if ok || err != nil {
			return err
		}
		s := parse(output, sources, []string{text})[0]
		if found = s.errors; len(found) > 0 {
			return nil
		}
		if !undefined.MatchString(output) {
			return c.refusal(output)
		}
		found, err = linkErrors(output, s, path, text)
		return err
	})
	return found, err
}

func isHeader(path string) bool { return strings.EqualFold(filepath.Ext(path), ".h") }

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

func (c *cCompiler) compile(ctx context.Context, scratch, path string, sources []string, mode ...string) (string, bool, error) {
	var includes []string
	if path != "" {
		folder, err := filepath.Abs(filepath.Dir(path))
		if err != nil {
			return "", false, err
		}
		includes = append([]string{"-iquote", folder}, c.project(path).includes()...)
	}
	// The user's flags follow the sources, where a linker needs libraries to be.
	return c.run(ctx, scratch, slices.Concat(includes, sources, c.options.Flags, mode)...)
}

func (c *cCompiler) run(ctx context.Context, scratch string, args ...string) (string, bool, error) {
	env := []string{"LC_ALL=C", "LANGUAGE=en"} // messages are parsed, so they must be in English
	if scratch != "" {
		env = append(env, "TMPDIR="+scratch) // a killed compiler leaves its files behind
	}
	return process.Command{Args: slices.Concat(c.options.Command, args), Dir: c.options.Dir, Env: env, Limit: timeLimit}.Run(ctx)
}

// refusal explains a failure that names no place in the program.
func (c *cCompiler) refusal(output string) error {
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool {
		return strings.Contains(line, "warning:") || strings.Contains(line, "note:") || strings.Contains(line, ": In function")
	})
	return fmt.Errorf("%s failed (%s); check the compiler's flags and installation", c.options.Command[0], firstLine(strings.Join(lines, "\n")))
}
