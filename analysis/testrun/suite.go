// Package testrun runs the user's tests against versions of one file, in scratch copies and under limits.
// It never touches the user's files, and knows nothing of where versions come from.
package testrun

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/guard"
	"darn/analysis/internal/frameworks"
	"darn/analysis/internal/languages"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
	"darn/analysis/syntax"
)

// Tests is either examples or a command. The settings of the same names describe its fields.
type Tests struct {
	Examples string // a folder
	Command  string // passes by exiting with zero
	Dir      string // what the command gets a copy of; the working directory if empty
	Exact    bool   // white space at the ends of an example's lines and output counts

	Doctests bool // those in the program's docstrings are examples too

	IgnorePrompts, IgnoreEcho, IgnoreCase, IgnoreSpacing bool

	Tolerance float64
	TimeLimit float64 // each test's seconds of processor time; zero for the usual

	Solutions string // a folder, which is the caller's to read
}

// Target is the file under test. It must build.
type Target struct {
	Path     string
	File     *syntax.File
	Compiler compiler.Options
}

// Suite is tests that are ready to run on versions of one program. It is not safe for concurrent use.
type Suite struct {
	path       string
	file       *syntax.File
	compiler   compiler.Options
	runner     runner.Runner // of the file's language
	recipe     recipe
	examples   []example // those that the program fails come first
	isCommand  bool
	comparison comparison
	guard      *guard.Guard  // which every candidate must pass
	deadline   time.Time     // zero for none
	patience   time.Duration // the processor time for a run of which nothing is known

	// Examine finds these.
	sample        sample
	commandOutput string             // what the test command printed for the program
	reading       frameworks.Reading // of that run
	building      time.Duration      // the processor time of a run of the command that built every file, if one has
	slowest       time.Duration      // the most processor time that a run of the program took, of those that ended
	waited        time.Duration      // and the longest that one slept
	flaky         bool

	dissent *dissent // nil unless Consult had few solutions

	workspaces []*workspace
	ready      bool                 // each worker has a workspace
	harness    *harness             // if one stands in for the command
	first      *firstTests          // if the command can run some of its tests alone
	neighbours []frameworks.Failure // tests that pass, and that a harness runs after those that fail
	timings    timings
	startUp    atomic.Int64 // the nanoseconds of each example's run that a fork server saves

	bodies       []*syntax.Node // of the functions in which candidates can share a build
	proven       atomic.Bool    // the command has built and run a merged program
	failedProofs atomic.Int32   // how often it failed to before that
	unmergeable  atomic.Bool    // it failed too often, and is asked no more
}

// sample is a run that ended by itself, which a fork server must reproduce.
type sample struct {
	text    string
	example example
	status  int
	busy    time.Duration
}

// Confined reports whether this system keeps a run from writing outside its scratch copy.
func Confined() bool { return sandbox.Confines() }

// Open readies the tests. Patience is each test's processor time, if the tests have no limit. Zero means the usual.
func Open(ctx context.Context, t Tests, p Target, patience time.Duration) (s *Suite, err error) {
	s = &Suite{
		path:       p.Path,
		file:       p.File,
		compiler:   p.Compiler,
		runner:     languages.Of(p.File.Language).Runner,
		isCommand:  t.Command != "",
		comparison: comparison{Tests: t},
		patience:   patienceFor(t, patience),
	}
	if s.isCommand {
		s.examples = []example{{name: t.Command}}
		s.recipe, err = commandRecipe(ctx, t, p, s.runner)
		return s, errors.Join(err, s.postGuard())
	}
	s.recipe, err = exampleRecipe(p, s.runner)
	if err != nil {
		return s, err
	}
	s.comparison.prompts, err = promptsOf(s.recipe.sources, s.runner.Readers)
	if err != nil {
		return s, err
	}
	s.examples, err = s.readTests(ctx, t)
	if err != nil {
		return s, err
	}
	if slices.ContainsFunc(s.examples, func(e example) bool { return !e.compares }) {
		s.recipe = s.strictest(ctx)
	}
	return s, s.postGuard()
}

// strictest returns the recipe with the language's sanitizer, if it has one that works on this system.
func (s *Suite) strictest(ctx context.Context) recipe {
	sanitizer := s.runner.Sanitizer
	if sanitizer == nil {
		return s.recipe
	}
	alone, err := trialRecipe(s.file.Language, s.compiler, s.runner)
	if err != nil {
		return s.recipe
	}
	trial, err := alone.sanitized(sanitizer).once(ctx, sanitizer.Trial, example{}, allowing(s.patience))
	if err != nil || trial.Status != 0 {
		return s.recipe
	}
	return s.recipe.sanitized(sanitizer)
}

// Sanitized returns a suite of the first few examples, in which undefined behaviour is a crash. It follows Examine,
// and the caller must close it. It returns nil if there is no sanitizer to add.
func (s *Suite) Sanitized() *Suite {
	const most = 4
	if s.runner.Sanitizer == nil || s.isCommand {
		return nil
	}
	return &Suite{
		path:       s.path,
		file:       s.file,
		compiler:   s.compiler,
		runner:     s.runner,
		recipe:     s.recipe.sanitized(s.runner.Sanitizer),
		examples:   slices.Clone(s.examples[:min(len(s.examples), most)]),
		comparison: s.comparison,
		patience:   s.patience,
		slowest:    s.slowest,
		waited:     s.waited,
	}
}

// once runs a text in a workspace of its own. One that does not build has the status 1.
func (r recipe) once(ctx context.Context, text string, e example, limit sandbox.TimeLimit) (sandbox.Result, error) {
	w, err := r.open()
	if err != nil {
		return sandbox.Result{}, err
	}
	defer w.close()
	if _, built, err := w.install(ctx, text); !built {
		return sandbox.Result{Status: 1}, err
	}
	return w.execute(ctx, e, limit)
}

// Close ends every process and removes every copy.
func (s *Suite) Close() {
	for _, w := range s.workspaces {
		w.close()
	}
	s.workspaces = nil
	s.recipe.spares.close()
}

// Size counts the user's examples. It is zero for a test command.
func (s *Suite) Size() int { return len(s.Given()) }

func (s *Suite) crashed(r sandbox.Result) bool {
	return r.Status < 0 || r.Status != 0 && s.recipe.Crash != "" && strings.Contains(r.Errors, s.recipe.Crash)
}

func (s *Suite) passes(e example, r sandbox.Result) bool {
	if s.isCommand {
		return r.Status == 0 && r.Stop == 0
	}
	endsWell := r.Stop == 0 && !s.crashed(r) && (e.status == nil || r.Status == *e.status)
	return endsWell && (!e.compares || s.comparison.accepts(e, r.Output))
}

// Confirm runs the user's tests on a text that is built alone in a new copy, with no short cut. The inputs that
// Consult made are many, so they are run as Run does.
func (s *Suite) Confirm(ctx context.Context, text string) (bool, error) {
	if !s.guard.AllowsText(text) {
		return false, nil
	}
	if isCaught, err := s.catches(ctx, text); isCaught || err != nil {
		return false, err
	}
	w, err := s.recipe.open()
	if err != nil {
		return false, err
	}
	defer w.close()
	if _, built, err := w.install(ctx, text); !built {
		return false, err
	}
	rounds := 1
	if s.flaky {
		rounds = 5
	}
	own := slices.DeleteFunc(slices.Clone(s.examples), func(e example) bool { return e.made && e.name != exposedName })
	for _, e := range slices.Repeat(own, rounds) {
		run, err := w.execute(ctx, e, allowing(s.patience))
		if err != nil {
			return false, err
		}
		if run.Late || !s.passes(e, run) {
			return false, s.learn(ctx, w, run)
		}
	}
	if len(own) == len(s.examples) {
		return true, nil
	}
	verdicts, err := s.Try(ctx, []analysis.Edits{analysis.Between(s.file.Text, text)}, true)
	return verdicts[0] == Passes, err
}
