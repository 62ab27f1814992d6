package engines

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"darn/analysis/testrun"
	"darn/engines/settings"
)

// ProjectBudget is how long an investigation takes at most, unless the user says.
const ProjectBudget = 2 * time.Minute

// ErrNoCommand says that the tests are examples, which need a program to be named.
var ErrNoCommand = errors.New("only a test command can lead darn to the file; with examples, name the program")

// Inquiry asks why a project's test command fails. It names no file.
type Inquiry struct {
	// Tests has the command or, with none, stands for the one in the darn.toml at or above its Dir.
	Tests
	settings.Request
	// Within holds the folders and files in which to look. If it is empty, that is all of the command's folder.
	Within []string
	// Unsaved holds an editor's texts, by their files' paths.
	Unsaved map[string]string
	// Suspects and Patches are the most of each to return. With no patches, a shorter search only tests the suspects.
	Suspects, Patches int
	Budget            time.Duration
	// Progress, if not nil, hears what is being done, and how many patches have been tried.
	Progress func(doing string, tried int)
	// Install, if not nil, returns what sets the model up for a program.
	Install func(*Program) Installer
}

// ProjectFile is a version of one of a project's sources.
type ProjectFile struct {
	Path, Language, Text string
}

// ProjectSuspect is a line of a project that may hold the fault.
type ProjectSuspect struct {
	// Finding is Suspicious if a change there makes the tests pass, and otherwise a Hint. Its explanation has the evidence.
	Finding
	File *ProjectFile
	Line Line
}

// Investigation is the answer to an Inquiry.
type Investigation struct {
	Folder   string // of which the command got a copy
	Trial    *Trial
	Suspects []ProjectSuspect // best first
	// Candidates are changes of the file Patched, best first. Each passes the tests.
	Candidates []Candidate
	Patched    *ProjectFile
	Tried      int
	// Withheld says that the course's policy withholds any patch, and Proven that a change at the first suspect passes.
	Withheld, Proven bool
	// ModelTrouble, if not nil, is why the model had no say although it is switched on.
	ModelTrouble error
}

// Passes reports whether the tests pass as the project stands.
func (i Investigation) Passes() bool { return len(i.Trial.Failures()) == 0 }

// Failure says how the tests went.
func (i Investigation) Failure() string {
	switch failed := i.Trial.Failed; {
	case i.Passes():
		return "the test command passes already, so there is nothing to look for; add a test that shows the bug"
	case len(failed) == 1:
		return fmt.Sprintf("1 test fails: %s", failed[0])
	case len(failed) > 1:
		return fmt.Sprintf("%d tests fail, first %s", len(failed), failed[0])
	}
	return "the test command " + i.Trial.Outcomes[0].Failure
}

// Outcome says why a search for patches gave none. It is empty if there are some, or if the tests pass.
func (i Investigation) Outcome() string {
	switch {
	case i.Passes() || len(i.Candidates) > 0:
		return ""
	case i.Withheld:
		return "the course's darn.toml withholds patches"
	case len(i.Suspects) == 0:
		return "the failing tests run none of the code in which darn was to look"
	case i.Tried == 0:
		return "the tests left no time to try a patch; allow a longer search, or name fewer tests in the command"
	}
	return fmt.Sprintf("none of %d patches passes; a longer search may help, "+
		"or the project may need more change than darn can find", i.Tried)
}

// Investigate runs a project's test command, ranks the lines of all its files, and searches the likeliest for a patch.
// It runs the user's code, so it must be asked for. Each file is held to the course's policy for that file.
func (e *Engine) Investigate(ctx context.Context, q Inquiry) (Investigation, error) {
	v := &investigator{engine: e, Inquiry: q}
	err := v.investigate(ctx)
	return v.answer, err
}

func (v *investigator) investigate(ctx context.Context) error {
	v.Budget = cmp.Or(v.Budget, ProjectBudget)
	v.deadline = time.Now().Add(v.Budget)
	tests, err := v.command()
	if err != nil {
		return err
	}
	v.say("running the tests")
	project := testrun.Project{Tests: testrun.Tests(tests), Within: v.Within, Unsaved: v.Unsaved}
	v.survey, err = testrun.SurveyProject(ctx, project, max(v.Budget, ProjectBudget)/2)
	if err != nil {
		return err
	}
	defer v.survey.Close()
	v.answer = Investigation{Folder: v.survey.Root, Trial: v.newTrial(nil)}
	if v.answer.Passes() {
		return nil
	}
	for _, step := range []func(context.Context) error{v.weigh, v.score, v.search} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	v.answer.Suspects = v.suspects()
	return nil
}

// command returns the tests, with the folder in which they run.
func (q Inquiry) command() (Tests, error) {
	if q.Restricted {
		return Tests{}, ErrRestricted
	}
	if len(q.Within) == 1 && q.Dir == "" && isOwnProject(q.Within[0]) {
		q.Dir = q.Within[0]
	}
	tests, err := q.Resolve(filepath.Join(q.Dir, "any"), q.Trust)
	if untrusted, ok := errors.AsType[*settings.UntrustedError](err); ok && untrusted.Solutions {
		err = nil // they are not run
	}
	if err == nil && tests.Command == "" {
		err = ErrNoCommand
	}
	return tests, err
}

// projectMarks are the files that stand at the top of a project.
var projectMarks = []string{
	"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt", "meson.build", "pom.xml", "build.gradle", "build.gradle.kts",
	"pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini",
}

// isOwnProject reports whether a command should run in a folder that the user names, and not in the working directory.
func isOwnProject(folder string) bool {
	isMarked := func(folder string) bool {
		return slices.ContainsFunc(projectMarks, func(mark string) bool {
			_, missing := os.Stat(filepath.Join(folder, mark))
			return missing == nil
		})
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return false
	}
	here, _ := os.Getwd() // without it, no folder is inside
	absolute, _ := filepath.Abs(folder)
	relative, err := filepath.Rel(here, absolute)
	return err != nil || !filepath.IsLocal(relative) || isMarked(folder) && !isMarked(here)
}

// investigator works out one Investigation.
type investigator struct {
	Inquiry
	engine   *Engine
	deadline time.Time
	survey   *testrun.Survey
	files    []*suspectFile // those with any weight
	answer   Investigation
}

func (v *investigator) say(doing string) {
	if v.Progress != nil {
		v.Progress(doing, v.answer.Tried)
	}
}

// newTrial returns how the tests went, for a search in one program or for none.
func (v *investigator) newTrial(p *Program) *Trial {
	trial := &Trial{program: p, details: []testrun.TestReport{v.survey.Report}}
	trial.noteOutcomes()
	return trial
}
