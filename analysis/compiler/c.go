package compiler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	away    bool // it runs in its scratch folder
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
var clangFlags = []string{"-fdiagnostics-parseable-fixits", "-fno-color-diagnostics", "-ferror-limit=50", "-fno-crash-diagnostics"}

func startC(ctx context.Context, o Options) (Compiler, error) {
	c := &cCompiler{options: o, away: o.Dir == "" && !mayNameAPath(slices.Concat(o.Command[1:], o.Flags))}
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
	c.options.Flags = slices.Concat(forChecking(o.Flags), ours, []string{"-fmessage-length=0", "-Wimplicit-function-declaration"})
	return c, err
}

var pathless = regexp.MustCompile(`^-(?:[DUOgl].*|W[^,]*|std=.*|pedantic.*|ansi|pthread|fsanitize=.*)$`)

// mayNameAPath reports whether the user's flags or environment may depend on the working directory. If not, the
// compiler is kept out of it, since that may be anybody's project, and GNU ld looks there first for its own libraries.
func mayNameAPath(flags []string) bool {
	return os.Getenv("CPATH")+os.Getenv("C_INCLUDE_PATH") != "" || slices.ContainsFunc(flags, func(flag string) bool { return !pathless.MatchString(flag) })
}

// unwanted matches the flags that would write files among the user's own, or hide or reshape what darn reads.
var unwanted = regexp.MustCompile(`^(?:-w|-E|-M(?:M?D?|P|G|[FTQJ].*)|-Wp,-M.*|-o|--?save-temps.*|--coverage|-ftest-coverage|` +
	`-fno-show-(?:column|source-location)|-fdiagnostics-(?:format=.*|column-origin=.*|print-source-range-info))$`)

func forChecking(flags []string) (kept []string) {
	for i := 0; i < len(flags); i++ {
		switch {
		case !unwanted.MatchString(flags[i]):
			kept = append(kept, flags[i])
		case slices.Contains([]string{"-o", "-MF", "-MT", "-MQ", "-MJ"}, flags[i]):
			i++ // past its value
		}
	}
	return kept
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
	heard, err := c.hear(ctx, scratch, path, sources, texts)
	if err != nil {
		return err
	}
	project := c.project(path)
	for i, s := range heard {
		if project.unknown && !s.failed {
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

// hear compiles sources in one run. The driver starts its front end afresh for each, so one's fatal error hides
// no other's. But silence clears a source only if all of the output is accounted for. If not, each is run alone.
func (c *cCompiler) hear(ctx context.Context, scratch, path string, sources, texts []string) ([]said, error) {
	output, ok, err := c.compile(ctx, scratch, path, sources, "-fsyntax-only")
	if err != nil {
		return nil, err
	}
	heard, doubtful := parse(output, sources, texts)
	if ok {
		for i := range heard {
			heard[i].errors = nil // a pragma can print anything
		}
		return heard, nil
	}
	explained := slices.ContainsFunc(heard, func(s said) bool { return len(s.errors) > 0 })
	if explained && (!doubtful || len(sources) == 1) {
		return heard, nil
	}
	refused := c.refusal(output)
	if _, shortage := errors.AsType[shortageError](refused); shortage || len(sources) == 1 {
		return nil, refused
	}
	for i := range sources {
		alone, err := c.hear(ctx, scratch, path, sources[i:i+1], texts[i:i+1])
		if _, failed := errors.AsType[failedError](err); failed { // which must not cost the others their verdicts
			alone = []said{{errors: []Error{{Message: err.Error()}}, failed: true}}
		} else if err != nil {
			return nil, err
		}
		heard[i] = alone[0]
	}
	if !slices.ContainsFunc(heard, func(s said) bool { return !s.failed }) {
		return nil, refused
	}
	return heard, nil
}

func (c *cCompiler) Link(ctx context.Context, path, text string) (found []Error, err error) {
	err = inScratch([]string{text}, func(scratch string, sources []string) error {
		output, ok, err := c.compile(ctx, scratch, path, sources, "-o", filepath.Join(scratch, "program"), "-lm")
		if ok || err != nil {
			return err
		}
		heard, _ := parse(output, sources, []string{text})
		s := heard[0]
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

// lineDirective would make the compiler count lines differently, or speak of another file.
var lineDirective = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(?:line[ \t]+)?\d+(?:[ \t]+"[^"*\r\n]*"(?: \d)*)?[ \t]*(?:\r?$|/[/*])`)

// emptyHeader is included before each source. After any header, gcc loads no precompiled one. That is an image
// of its own memory, which it would take from beside any header of a project's, trusted or not.
const emptyHeader = "darn.h"

// inScratch writes the texts under names of our own. So no name of the user's reaches a command line, and
// no text can guess another's.
func inScratch(texts []string, use func(scratch string, sources []string) error) error {
	scratch, err := newScratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.WriteFile(filepath.Join(scratch, emptyHeader), nil, 0o600); err != nil {
		return scratchTrouble(err)
	}
	sources := make([]string, len(texts))
	for i, text := range texts {
		plain := analysis.NewLines(text).Plain()
		for _, at := range lineDirective.FindAllIndex(plain, -1) {
			copy(plain[at[0]:], bytes.Repeat([]byte(" "), len(bytes.TrimRight(plain[at[0]:at[1]], "/*\r"))))
		}
		sources[i] = filepath.Join(scratch, fmt.Sprintf("%s-%d.c", filepath.Base(scratch), i))
		if err := os.WriteFile(sources[i], plain, 0o600); err != nil {
			return scratchTrouble(err)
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
	output, ok, err := c.run(ctx, scratch, slices.Concat(includes, sources, c.options.Flags, []string{"-include", filepath.Join(scratch, emptyHeader)}, mode)...)
	if errors.Is(err, process.ErrLate) {
		err = fmt.Errorf("%w; look for an include of a pipe or a terminal, or a macro that grows without end", err)
	}
	return output, ok, err
}

func (c *cCompiler) run(ctx context.Context, scratch string, args ...string) (string, bool, error) {
	env := []string{"LC_ALL=C", "LANGUAGE=en"} // messages are parsed, so they must be in English
	if scratch != "" {
		env = append(env, "TMPDIR="+scratch, "TMP="+scratch) // a killed compiler leaves its files behind
	}
	dir := c.options.Dir
	if c.away {
		dir = scratch
	}
	return process.Command{Args: slices.Concat(c.options.Command, args), Dir: dir, Env: env, Limit: timeLimit, Memory: memoryLimit}.Run(ctx)
}
