package c

import (
	"bytes"
	"cmp"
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
	"darn/analysis/internal/precompiled"
	"darn/analysis/internal/process"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

// Driver runs gcc or clang. Another language that they compile needs only a Driver of its own.
type Driver struct {
	Syntax    *syntax.Language
	Dialect   string   // the language's name after -x
	Extension string   // of a source file, with its dot
	Headers   []string // the extensions of headers, in lower case
	Variable  string   // the variable of the environment that names the compiler
	Flags     []string // what every check is given, after the user's flags

	// Precompiles says that the standard headers are slow, so package precompiled keeps them ready.
	Precompiles bool
	// ChecksHeaders says that much of a program is in its headers, so each is compiled as a source of it would be.
	ChecksHeaders bool
	// ManyStandards says that code for a later standard than the compiler's default fails in all sorts of ways.
	ManyStandards bool
	// Reword, if not nil, simplifies a message about a text.
	Reword func(message, text string) string
	// Doubt, if not nil, says what the linker may miss in a file's program, where a name alone does not tell.
	// It returns nil if nothing can be missing.
	Doubt func(d Driver, path string, file *syntax.File) *Doubts
}

// Doubts are what only linking a whole program can settle.
type Doubts struct {
	Sources []runner.Source                       // those of the program, with the file's own first
	Errors  func(output string) []toolchain.Error // reads what the linker printed
}

// IsHeader reports whether a file is one that others include.
func (d Driver) IsHeader(path string) bool { return d.isHeader(path) }

// job is one run of the compiler, over copies of some texts.
type job struct {
	scratch        string
	path           string // of the user's file
	project        project
	sources, texts []string
	precompiled    string // a header that stands for the texts' first includes, or ""
}

// only returns the job for some of the texts.
func (j job) only(indexes ...int) job {
	some := job{scratch: j.scratch, path: j.path, project: j.project, precompiled: j.precompiled}
	for _, i := range indexes {
		some.sources = append(some.sources, j.sources[i])
		some.texts = append(some.texts, j.texts[i])
	}
	return some
}

type compiler struct {
	Driver
	version       string
	options       toolchain.Options
	runsInScratch bool // rather than in the working directory
	// strict says that the flags make warnings into errors. gcc finds some of those only as it generates code.
	strict  bool
	headers *precompiled.Headers
	guesses guesses
}

func (c *compiler) Version() string { return c.version }
func (c *compiler) Close()          {}

// gccFlags are newest first, so that an older gcc is one that takes only the later ones.
var gccFlags = []string{
	"-fdiagnostics-column-unit=byte", // from 11, which otherwise counts columns as a terminal shows them
	"-fdiagnostics-parseable-fixits", // from 7
	"-fdiagnostics-color=never",      // from 4.9
	"-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0", fmt.Sprint("-fmax-errors=", toolchain.ErrorLimit),
}

// clang would drop its fix-its along with its carets, so it keeps those.
var clangFlags = []string{
	"-fdiagnostics-parseable-fixits", "-fno-color-diagnostics", "-fno-crash-diagnostics",
	"-Wno-unknown-warning-option", "-Wno-unused-command-line-argument", // which -Werror would make errors
	fmt.Sprint("-ferror-limit=", toolchain.ErrorLimit),
}

// Start asks a located compiler for its version, and finds the flags that it takes.
func (d Driver) Start(ctx context.Context, o toolchain.Options) (toolchain.Compiler, error) {
	c := &compiler{Driver: d, options: o}
	c.runsInScratch = o.Dir == "" && !mayNameAPath(slices.Concat(o.Command[1:], o.Flags))
	c.strict = slices.ContainsFunc(slices.Concat(o.Command[1:], o.Flags), func(flag string) bool {
		return promotesWarnings.MatchString(flag) && !ofFrontEnd.MatchString(flag)
	})
	output, ok, err := c.run(ctx, "", "--version")
	if err != nil {
		return nil, err
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	c.version = strings.TrimSpace(firstLine)
	if !ok {
		return nil, fmt.Errorf("%s does not answer --version as gcc and clang do (%s); set %s to one of them",
			o.Command[0], c.version, d.Variable)
	}
	ours := clangFlags
	if !strings.Contains(output, "clang") {
		ours, err = c.acceptedGCCFlags(ctx)
	}
	c.options.Flags = slices.Concat(forChecking(o.Flags), ours, []string{"-fmessage-length=0"}, d.Flags)
	if d.Precompiles {
		c.headers = precompiled.For(ctx, c.options)
		err = cmp.Or(err, ctx.Err()) // or the compiler would be kept, and stay without them
	}
	return c, err
}

// acceptedGCCFlags drops the newest of gccFlags until the compiler takes the rest.
func (c *compiler) acceptedGCCFlags(ctx context.Context) ([]string, error) {
	for flags := gccFlags; len(flags) > 0; flags = flags[1:] {
		_, ok, err := c.run(ctx, "", append([]string{"-E", "-x", c.Dialect, os.DevNull}, flags...)...)
		if ok || err != nil {
			return flags, err
		}
	}
	return nil, nil
}

var promotesWarnings = regexp.MustCompile(`^-Werror(?:=.+)?$`)

// ofFrontEnd matches the flags about warnings that need no code to be generated.
var ofFrontEnd = regexp.MustCompile(
	`=(?:implicit-(?:int|function-declaration)|int-conversion|incompatible-pointer-types)$`)

var pathless = regexp.MustCompile(`^-(?:[DUOgl].*|W[^,]*|std(?:lib)?=.*|pedantic.*|ansi|pthread|fsanitize=.*)$`)

// mayNameAPath reports whether the user's flags or environment may depend on the working directory. If not, the
// compiler is kept out of it: it may be anybody's project, and GNU ld looks there first for its own libraries.
func mayNameAPath(flags []string) bool {
	if os.Getenv("CPATH")+os.Getenv("C_INCLUDE_PATH")+os.Getenv("CPLUS_INCLUDE_PATH") != "" {
		return true
	}
	return slices.ContainsFunc(flags, func(flag string) bool { return !pathless.MatchString(flag) })
}

// unwanted matches the flags that would write files among the user's own, or hide or reshape what darn reads.
var unwanted = regexp.MustCompile(`^(?:-w|-E|-M(?:M?D?|P|G|[FTQJ].*)|-Wp,-M.*|-o|` +
	`--?save-temps.*|--coverage|-ftest-coverage|-fno-show-(?:column|source-location)|` +
	`-fdiagnostics-(?:format=.*|column-origin=.*|print-source-range-info))$`)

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

// maxPerRun keeps one run of the compiler within its time limit, although a text that uses templates may take a second.
const maxPerRun = 8

// Check shares the texts among the cores. Those in one run of the compiler have the same precompiled header,
// and the same guess at their flags.
func (c *compiler) Check(ctx context.Context, path string, texts []string) ([]toolchain.Report, error) {
	reports := make([]toolchain.Report, len(texts))
	if len(texts) == 0 {
		return reports, nil
	}
	project := c.findProject(path, texts[0])
	whole := make([]string, len(texts))
	for i, text := range texts {
		whole[i] = project.lead + text
	}
	type setting struct {
		header string
		guess  *guess
	}
	bySetting := map[setting][]int{}
	for i, header := range c.headers.Each(ctx, whole) {
		guess, err := c.guessFor(ctx, project, texts[i])
		if err != nil {
			return nil, err
		}
		key := setting{header, guess}
		bySetting[key] = append(bySetting[key], i)
	}
	err := c.inScratch(texts, func(scratch string, sources []string) error {
		if err := project.writeLead(scratch); err != nil {
			return err
		}
		group, ctx := errgroup.WithContext(ctx)
		cores := runtime.GOMAXPROCS(0)
		group.SetLimit(cores)
		for setting, alike := range bySetting {
			all := job{scratch, path, project, sources, texts, setting.header}
			all.project.guess = setting.guess
			for share := range slices.Chunk(alike, min((len(alike)-1)/cores+1, maxPerRun)) {
				group.Go(func() error {
					found, err := c.check(ctx, all.only(share...))
					for i, report := range found {
						reports[share[i]] = report
					}
					return err
				})
			}
		}
		return group.Wait()
	})
	return reports, err
}

func (c *compiler) check(ctx context.Context, j job) ([]toolchain.Report, error) {
	results, err := c.diagnose(ctx, j)
	if err != nil {
		return nil, err
	}
	reports := make([]toolchain.Report, len(results))
	for i, s := range results {
		leadFails := j.project.lead != "" && len(s.errors) > 0 && strings.HasPrefix(s.errors[0].Message, inHeader)
		if (j.project.unknown || leadFails) && !s.failed {
			reports[i], err = c.sift(j.project, s, j.texts[i])
		} else if j.project.known && len(s.errors) == 0 && len(s.implicit) > 0 {
			reports[i], err = c.sift(j.project, s, j.texts[i])
			reports[i].Unlinked = reports[i].Unlinked || c.strict
		} else {
			reports[i] = toolchain.Report{Errors: s.errors, Warnings: s.warnings}
			if len(s.errors) == 0 && !c.isHeader(j.path) {
				reports[i].Unlinked, err = c.needsBuilding(s, j.path, j.texts[i])
			}
		}
		if err != nil {
			return nil, err
		}
		c.reword(reports[i].Errors, j.texts[i])
	}
	return reports, nil
}

func (d Driver) reword(errs []toolchain.Error, text string) {
	if d.Reword == nil {
		return
	}
	for i, e := range errs {
		errs[i].Message = d.Reword(e.Message, text)
		for j, note := range e.Notes {
			e.Notes[j].Message = d.Reword(note.Message, text)
		}
	}
}

// needsBuilding reports whether a full build could find an error in a text whose syntax and types are sound.
func (c *compiler) needsBuilding(s findings, path, text string) (bool, error) {
	if c.strict || c.options.Complete {
		return c.strict, nil
	}
	return c.needsLinking(s, path, text)
}

// diagnose compiles sources in one run. The driver starts its front end afresh for each, so a fatal error in one
// hides nothing in another. If some of the output belongs to no source, each source is compiled again alone.
func (c *compiler) diagnose(ctx context.Context, j job) ([]findings, error) {
	output, ok, err := c.compile(ctx, j, "-fsyntax-only")
	if err != nil {
		return nil, err
	}
	results, doubtful := parse(output, j.sources, j.texts)
	if ok {
		for i := range results {
			results[i].errors = nil // a pragma can print anything
		}
		return results, nil
	}
	explained := slices.ContainsFunc(results, func(s findings) bool { return len(s.errors) > 0 })
	if explained && (!doubtful || len(j.sources) == 1) {
		return results, nil
	}
	failure := c.explainFailure(output)
	if _, shortage := errors.AsType[shortageError](failure); shortage || len(j.sources) == 1 {
		return nil, failure
	}
	for i := range j.sources {
		alone, err := c.diagnose(ctx, j.only(i))
		if _, failed := errors.AsType[failedError](err); failed { // the other sources still get verdicts
			alone = []findings{{errors: []toolchain.Error{{Message: err.Error()}}, failed: true}}
		} else if err != nil {
			return nil, err
		}
		results[i] = alone[0]
	}
	if !slices.ContainsFunc(results, func(s findings) bool { return !s.failed }) {
		return nil, failure
	}
	return results, nil
}

func (c *compiler) Link(ctx context.Context, path, text string) (found []toolchain.Error, err error) {
	texts := []string{text}
	project := c.findProject(path, text)
	project.guess, err = c.guessFor(ctx, project, text)
	if err != nil {
		return nil, err
	}
	var doubts *Doubts
	if c.Doubt != nil && !c.options.Complete && !project.unknown {
		file, err := c.Syntax.Parse(text)
		if err != nil {
			return nil, err
		}
		doubts = c.Doubt(c.Driver, path, file)
		texts = append(texts, c.linkedWith(doubts)...)
	}
	err = c.inScratch(texts, func(scratch string, sources []string) error {
		j := job{scratch, path, project, sources, texts, c.headers.Common(ctx, texts...)}
		found, err = c.link(ctx, j, doubts)
		return err
	})
	c.reword(found, text)
	return found, err
}

// link builds a job's texts as one program, and returns the errors of the first.
func (c *compiler) link(ctx context.Context, j job, doubts *Doubts) ([]toolchain.Error, error) {
	output, ok, err := c.compile(ctx, j, "-o", filepath.Join(j.scratch, "program"), "-lm")
	if ok || err != nil {
		return nil, err
	}
	results, _ := parse(output, j.sources, j.texts)
	if found := results[0].errors; len(found) > 0 && !j.project.unknown {
		return found, nil
	}
	if c.options.Complete || j.project.unknown { // the project's own build links it with files that are not here
		return c.undefinedCalls(j.project, results[0], j.texts[0], output)
	}
	if !unresolved.MatchString(output) {
		if len(j.texts) > 1 {
			return nil, nil // the fault is in another file
		}
		return nil, c.explainFailure(output)
	}
	found, err := c.linkErrors(output, results[0], j.path, j.texts[0])
	if doubts != nil {
		found = append(found, doubts.Errors(output)...)
		slices.SortStableFunc(found, func(a, b toolchain.Error) int { return a.At - b.At })
	}
	return found, err
}

func (d Driver) isHeader(path string) bool {
	return slices.Contains(d.Headers, strings.ToLower(filepath.Ext(path)))
}

// lineDirective would make the compiler count lines differently, or speak of another file.
var lineDirective = regexp.MustCompile(
	`(?m)^[ \t]*#[ \t]*(?:line[ \t]+)?\d+(?:[ \t]+"[^"*\r\n]*"(?: \d)*)?[ \t]*(?:\r?$|/[/*])`)

// emptyHeader is included before each source that has no precompiled header of darn's. Once gcc has read any header,
// it loads no precompiled one. Those are images of its own memory, which it would otherwise take from any project.
const emptyHeader = "darn.h"

// inScratch writes the texts under names of our own. So no name of the user's reaches a command line, and
// no text can guess another's.
func (d Driver) inScratch(texts []string, use func(scratch string, sources []string) error) error {
	scratch, err := toolchain.NewScratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.WriteFile(filepath.Join(scratch, emptyHeader), nil, 0o600); err != nil {
		return toolchain.ScratchTrouble(err)
	}
	sources := make([]string, len(texts))
	for i, text := range texts {
		plain := analysis.NewLines(text).Plain()
		for _, at := range lineDirective.FindAllIndex(plain, -1) {
			copy(plain[at[0]:], bytes.Repeat([]byte(" "), len(bytes.TrimRight(plain[at[0]:at[1]], "/*\r"))))
		}
		sources[i] = filepath.Join(scratch, fmt.Sprintf("%s-%d%s", filepath.Base(scratch), i, d.Extension))
		if err := os.WriteFile(sources[i], plain, 0o600); err != nil {
			return toolchain.ScratchTrouble(err)
		}
	}
	return use(scratch, sources)
}

// compile does without a precompiled header that may be what failed, and discards it if it was.
func (c *compiler) compile(ctx context.Context, j job, mode ...string) (output string, ok bool, err error) {
	output, ok, err = c.compileOnce(ctx, j, mode)
	header := j.precompiled
	if ok || err != nil || header == "" || !precompiled.MayHaveFailed(output) {
		return output, ok, err
	}
	j.precompiled = ""
	output, ok, err = c.compileOnce(ctx, j, mode)
	if err == nil && !precompiled.MayHaveFailed(output) {
		c.headers.Discard(header)
	}
	return output, ok, err
}

func (c *compiler) compileOnce(ctx context.Context, j job, mode []string) (output string, ok bool, err error) {
	var includes []string
	if j.path != "" {
		folder, err := filepath.Abs(filepath.Dir(j.path))
		if err != nil {
			return "", false, err
		}
		includes = append([]string{"-iquote", folder}, j.project.flags(j.scratch)...)
	}
	// The user's flags follow the sources, where a linker needs libraries to be.
	preamble := []string{"-include", cmp.Or(j.precompiled, filepath.Join(j.scratch, emptyHeader))}
	if j.project.lead != "" { // what is harmless in a header can draw a warning in a source
		preamble = append(preamble, "-include", filepath.Join(j.scratch, leadName), "-Wno-error")
	}
	output, ok, err = c.run(ctx, j.scratch, slices.Concat(includes, j.sources, c.options.Flags, preamble, mode)...)
	if errors.Is(err, process.ErrLate) {
		err = fmt.Errorf("%w; look for an include of a pipe or a terminal, or a macro that grows without end", err)
	}
	return output, ok, err
}

func (c *compiler) run(ctx context.Context, scratch string, args ...string) (string, bool, error) {
	env := []string{"LC_ALL=C", "LANGUAGE=en"} // messages are parsed, so they must be in English
	if scratch != "" {
		env = append(env, "TMPDIR="+scratch, "TMP="+scratch) // a killed compiler leaves its files behind
	}
	dir := c.options.Dir
	if c.runsInScratch {
		dir = scratch
	}
	return process.Command{
		Args:   slices.Concat(c.options.Command, args),
		Dir:    dir,
		Env:    env,
		Limit:  toolchain.TimeLimit,
		Memory: toolchain.MemoryLimit,
	}.Run(ctx)
}
