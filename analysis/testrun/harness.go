package testrun

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
	"darn/analysis/internal/toolchain"
)

// harness is a language's stand-in for the test command, with what it needs to start.
type harness struct {
	*runner.Harness
	compiler compiler.Options
	record   string // the path of the file that the probes wrote
	output   string // what the command printed
}

const (
	firstTestLimit = 120 * time.Millisecond
	harnessLimit   = time.Minute // for all of one candidate, with starting the harness
)

// startHarnesses starts one in each workspace. It keeps them if each fails the program, as the command does.
func (s *Suite) startHarnesses(ctx context.Context) error {
	located, err := compiler.Locate(s.file.Language, s.compiler)
	record := coverageRecord + s.runner.Harness.RecordSuffix
	if _, missing := s.workspaces[0].Temp.Stat(record); err != nil || missing != nil {
		return nil
	}
	h := &harness{s.runner.Harness, located, s.workspaces[0].tempPath(record), s.commandOutput}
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
	const output = "darn-output"
	source := filepath.Base(w.recipe.source)
	text, err := h.Prepare(text)
	if err != nil {
		return "", err
	}
	if err := w.Temp.WriteFile(source, analysis.NewLines(text).Plain(), 0o600); err != nil {
		return "", err
	}
	if w.resident == nil {
		err := errors.Join(
			w.Temp.WriteFile(h.Script.Name, h.Script.Text, 0o600),
			w.Temp.WriteFile(output, []byte(h.output), 0o600),
		)
		if err != nil {
			return "", err
		}
		w.resident, err = w.Reside(h.Command(toolchain.Options(h.compiler), runner.HarnessFiles{
			Script: w.tempPath(h.Script.Name),
			Source: w.tempPath(source),
			Record: h.record,
			Output: w.tempPath(output),
		}))
		if err != nil {
			return "", nil // Windows has no residents
		}
	}
	answer, err := w.resident.Ask(ctx, fmt.Sprint(first.Milliseconds(), most.Milliseconds()), harnessLimit)
	if errors.Is(err, sandbox.ErrResidentGone) {
		w.stopResident()
		return "", ctx.Err()
	}
	return answer, err
}
