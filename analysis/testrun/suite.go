// Package testrun runs the user's tests against versions of one file, in scratch copies and under limits.
// It never touches the user's files, and knows nothing of where versions come from.
package testrun

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/analysis/testrun/internal/cell"
)

// Tests is either a folder of examples or a command.
type Tests struct {
	Examples string // holds NAME.in, and NAME.out or NAME.ans
	Command  string // passes by exiting with zero
	Dir      string // what the command gets a copy of; the working directory if empty
	Exact    bool   // white space at the ends of an example's lines and output counts
}

// Target is a file that builds.
type Target struct {
	Path     string
	File     *syntax.File
	Compiler compiler.Options
}

// Suite is tests that are ready to run on versions of one program. It is not safe for concurrent use.
type Suite struct {
	file      *syntax.File
	compiler  compiler.Options
	recipe    recipe
	examples  []example // those that the program fails come first
	isCommand bool
	exact     bool
	rooms     []*room
	staffed   bool
	bodies    []analysis.Span
	sample    sample
	pace      pace
	said      string // by the command, of the program
	junit     *junit // if tries run in warm JVMs
	// A command has built and run a merged program, or has failed to several times and never did.
	proven, unmergeable atomic.Bool
	doubts              atomic.Int32

	patience time.Duration // for a run of which nothing is known
	usual    time.Duration // the slowest run of the program that ended
	flaky    bool
}

// sample is a run that ended by itself, to hold a warm interpreter to.
type sample struct {
	text    string
	example example
	status  int
}

// Confined reports whether this system keeps a run from writing outside its scratch copy.
func Confined() bool { return cell.Confines() }

// Open readies the tests. Patience is how long a run may take before it is thought to hang.
func Open(ctx context.Context, t Tests, p Target, patience time.Duration) (s *Suite, err error) {
	s = &Suite{file: p.File, compiler: p.Compiler, isCommand: t.Command != "", exact: t.Exact, patience: patience}
	if s.isCommand {
		s.examples = []example{{name: t.Command}}
		s.recipe, err = commandRecipe(ctx, t, p)
		return s, err
	}
	if s.examples, err = readExamples(t.Examples); err != nil {
		return s, err
	}
	if s.recipe, err = exampleRecipe(p); err == nil && slices.ContainsFunc(s.examples, func(e example) bool { return !e.compares }) {
		s.recipe = s.strictest(ctx)
	}
	return s, err
}

// strictest returns the recipe with sanitizers, if the compiler has them and they work on this system.
func (s *Suite) strictest(ctx context.Context) recipe {
	if s.file.Language != syntax.C {
		return s.recipe
	}
	if r, err := s.recipe.sanitized().once(ctx, "int main(void) { return 0; }\n", example{}, s.patience); err != nil || r.Status != 0 {
		return s.recipe
	}
	return s.recipe.sanitized()
}

// once runs a text in a room of its own. One that does not build has the status 1.
func (r recipe) once(ctx context.Context, text string, e example, limit time.Duration) (cell.Result, error) {
	room, err := r.open()
	if err != nil {
		return cell.Result{}, err
	}
	defer room.close()
	if _, built, err := room.install(ctx, text); !built {
		return cell.Result{Status: 1}, err
	}
	return room.execute(ctx, e, limit)
}

// Close ends every process and removes every copy.
func (s *Suite) Close() {
	for _, r := range s.rooms {
		r.close()
	}
	s.rooms = nil
}

// Size counts the examples. A command has none.
func (s *Suite) Size() int {
	if s.isCommand {
		return 0
	}
	return len(s.examples)
}

func (s *Suite) crashed(r cell.Result) bool {
	return r.Status < 0 || r.Status != 0 && s.recipe.crash != "" && strings.Contains(r.Errors, s.recipe.crash)
}

func (s *Suite) passes(e example, r cell.Result) bool {
	if s.isCommand {
		return r.Status == 0
	}
	return !s.crashed(r) && !r.Late && (!e.compares || trimmed(r.Output) == e.expected && s.spacedRight(e, r))
}

func (s *Suite) spacedRight(e example, r cell.Result) bool {
	return !s.exact || strings.ReplaceAll(r.Output, "\r\n", "\n") == e.verbatim
}

// Confirm runs every test on a text that is built alone in a new copy, with no short cut.
func (s *Suite) Confirm(ctx context.Context, text string) (bool, error) {
	r, err := s.recipe.open()
	if err != nil {
		return false, err
	}
	defer r.close()
	if _, built, err := r.install(ctx, text); !built {
		return false, err
	}
	rounds := 1
	if s.flaky {
		rounds = 5
	}
	for range rounds {
		if result, err := s.judge(ctx, r, max(s.patience, s.limit(true)), false); result.Verdict != Passes {
			return false, err
		}
	}
	return true, nil
}
