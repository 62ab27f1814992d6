package testrun

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/internal/frameworks"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
	"darn/analysis/internal/toolchain"
)

// harness is a language's stand-in for the test command, with what it needs to start.
type harness struct {
	*runner.Harness
	compiler compiler.Options
	record   []byte // what the probes wrote of the command's process
	project  string // the copy that the command has built
	output   string // what the command printed
	original string // the text of a source as it stands, as Prepare leaves it
	source   string // its name
	tests    string // as in runner.HarnessFiles
	catchers []frameworks.Failure
}

const (
	firstTestLimit = 120 * time.Millisecond
	harnessLimit   = 3 * time.Minute // for all of one candidate, with starting the harness
)

// startHarnesses starts one in each workspace. It keeps them if each fails the program, as the command does.
func (s *Suite) startHarnesses(ctx context.Context) error {
	located, err := compiler.Locate(s.file.Language, s.compiler)
	built := s.workspaces[0]
	record, missing := built.Temp.ReadFile(coverageRecord + s.runner.Harness.RecordSuffix)
	if err != nil || missing != nil {
		return nil
	}
	h := &harness{Harness: s.runner.Harness, compiler: located, record: record, project: built.Work.Name()}
	h.output = s.commandOutput
	for _, f := range s.reading.Failures {
		h.output += "\n" + f.Message
	}
	h.list(s.reading.Failures, s.neighbours)
	h.source = filepath.Base(s.recipe.source)
	h.original, err = h.Prepare(s.file.Text)
	if err != nil {
		return err
	}
	answers := make([]string, len(s.workspaces))
	group, ctx := errgroup.WithContext(ctx)
	for i, w := range s.workspaces {
		group.Go(func() (err error) {
			answers[i], err = h.ask(ctx, w, s.file.Text, 4*firstTestLimit, s.patience/4)
			return err
		})
	}
	err = group.Wait()
	if !slices.ContainsFunc(answers, func(answer string) bool { return answer != "fails" && answer != "late" }) {
		s.harness = h
		return err
	}
	for _, w := range s.workspaces {
		w.stopResident()
	}
	return err
}

// list says which tests to run: those that fail, those that have caught a wrong patch, and others that pass.
func (h *harness) list(failing, passing []frameworks.Failure) {
	var lines strings.Builder
	for i, test := range slices.Concat(failing, h.catchers, passing) {
		usual := "passes"
		if i < len(failing) {
			usual = "fails"
		}
		fmt.Fprintln(&lines, usual, test.Class, test.Function)
	}
	h.tests = lines.String()
}

func (s *Suite) runInHarness(ctx context.Context, w *workspace, edits analysis.Edits, patient bool) (Result, error) {
	limit := firstTestLimit
	if patient {
		limit = s.patience / 2
	}
	answer, err := s.harness.ask(ctx, w, edits.Apply(s.file.Text), limit, s.patience)
	switch answer {
	case "passes":
		return Result{Verdict: Passes, Passed: []string{s.examples[0].name}}, err
	case "late":
		return Result{Verdict: Late}, err
	}
	return Result{Verdict: Fails}, err
}

// ask tests one text. It gives no answer for a text that ends the harness, and the next call starts another.
func (h *harness) ask(ctx context.Context, w *workspace, text string, first, most time.Duration) (string, error) {
	const output, record, tests, originals = "darn-output", "darn-process", "darn-tests", "darn-original"
	original := filepath.Join(originals, h.source)
	source := filepath.Base(w.recipe.source)
	text, err := h.Prepare(text)
	if err != nil {
		return "", err
	}
	err = errors.Join(
		w.Temp.WriteFile(source, analysis.NewLines(text).Plain(), 0o600),
		w.Temp.WriteFile(tests, []byte(h.tests), 0o600),
	)
	if err != nil {
		return "", err
	}
	if w.resident == nil {
		err := errors.Join(
			w.Temp.WriteFile(h.Script.Name, h.Script.Text, 0o600),
			w.Temp.WriteFile(output, []byte(h.output), 0o600),
			w.Temp.WriteFile(record, h.record, 0o600),
			w.Temp.MkdirAll(originals, 0o700),
			w.Temp.WriteFile(original, analysis.NewLines(h.original).Plain(), 0o600),
		)
		if err != nil {
			return "", err
		}
		w.resident, err = w.Reside(h.Command(toolchain.Options(h.compiler), runner.HarnessFiles{
			Script:   w.tempPath(h.Script.Name),
			Record:   w.tempPath(record),
			Original: w.tempPath(original),
			Project:  h.project,
			Tests:    w.tempPath(tests),
			Output:   w.tempPath(output),
		}))
		if err != nil {
			return "", nil // Windows has no residents
		}
	}
	request := fmt.Sprintf("%d %d %s", first.Milliseconds(), most.Milliseconds(), source)
	answer, err := w.resident.Ask(ctx, request, harnessLimit)
	if errors.Is(err, sandbox.ErrResidentGone) {
		w.stopResident()
		return "", ctx.Err()
	}
	return answer, err
}
