package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
)

// This file is how find and fix start from a test command, and no file.

// namesNoFile reports whether some arguments leave the choice of the file to darn.
func namesNoFile(paths []string) bool {
	return len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	})
}

// orProject has a command run on the whole project, in place of each file, whenever a function says so.
func orProject(cmd *cobra.Command, isWanted func(paths []string) bool, run func(*cobra.Command, []string) error) {
	usualArgs, usualRun := cmd.Args, cmd.RunE
	cmd.Args = func(cmd *cobra.Command, paths []string) error {
		if isWanted(paths) {
			return nil
		}
		return usualArgs(cmd, paths)
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if isWanted(paths) {
			return run(cmd, paths)
		}
		return usualRun(cmd, paths)
	}
}

// investigate asks the question, and says how the tests went.
func (b *batch) investigate(cmd *cobra.Command, q engines.Inquiry) (engines.Investigation, error) {
	defer b.engine.Close()
	for _, flag := range []string{"line", "solutions"} {
		if cmd.Flags().Changed(flag) {
			return engines.Investigation{}, errors.New("--" + flag + " is for one file, and here darn chooses the file")
		}
	}
	if !cmd.Flags().Changed("budget") {
		q.Budget = engines.ProjectBudget
	}
	b.warnIfUnconfined()
	var m meter
	q.Request = b.request
	q.Progress = func(doing string, tried int) { m.show(doing, tried, unknown) }
	q.Install = b.installer
	answer, err := b.engine.Investigate(cmd.Context(), q)
	m.clear()
	if err != nil {
		return answer, err
	}
	if answer.ModelTrouble != nil {
		b.sayOnce(answer.ModelTrouble.Error())
	}
	say("%s", answer.Failure())
	return answer, nil
}

// fromHere returns a path as it is reached from the working directory.
func fromHere(path string) string {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if relative, unrelated := filepath.Rel(here, path); err == nil && unrelated == nil {
		return relative
	}
	return path
}

func reportOn(command output.Command, file *engines.ProjectFile) *output.Report {
	return &output.Report{Command: command, Path: fromHere(file.Path), Language: file.Language, Text: file.Text}
}

// suspectReports returns a report for each suspect, in their order. For JSON, those of one file share a report.
func (b *batch) suspectReports(command output.Command, suspects []engines.ProjectSuspect) (reports []*output.Report) {
	byFile := map[*engines.ProjectFile]*output.Report{}
	for _, s := range suspects {
		report := byFile[s.File]
		if report == nil || !b.json {
			report = reportOn(command, s.File)
			byFile[s.File] = report
			reports = append(reports, report)
		}
		report.Findings = append(report.Findings, s.Finding)
		report.Lines = append(report.Lines, s.Line)
	}
	return reports
}

// printAll prints some reports. In JSON the first also has the tests, and is on the folder if there is no other.
func (b *batch) printAll(command output.Command, answer engines.Investigation, reports []*output.Report) error {
	if b.json && len(reports) == 0 {
		reports = []*output.Report{{Command: command, Path: fromHere(answer.Folder)}}
	}
	if b.json {
		reports[0].Trial = answer.Trial
	}
	for _, report := range reports {
		if err := b.print(report); err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) findInProject(cmd *cobra.Command, paths []string) error {
	answer, err := f.investigate(cmd, engines.Inquiry{Tests: f.tests, Within: paths, Suspects: f.top, Budget: f.budget})
	if err != nil {
		return err
	}
	return f.printAll(output.Check, answer, f.suspectReports(output.Check, answer.Suspects))
}

func (f *fixer) fixProject(cmd *cobra.Command, paths []string) error {
	const suspects = 5
	q := engines.Inquiry{Tests: f.tests, Within: paths, Suspects: suspects, Patches: f.top, Budget: f.budget}
	answer, err := f.investigate(cmd, q)
	if err != nil {
		return err
	}
	if outcome := answer.Outcome(); outcome != "" {
		say("%s", outcome)
	}
	reports := f.suspectReports(output.Fix, answer.Suspects)
	if answer.Patched != nil {
		reports = []*output.Report{reportOn(output.Fix, answer.Patched)}
		reports[0].Candidates = answer.Candidates
	}
	if answer.Patched != nil && f.write {
		if err := writeBest(reports[0]); err != nil {
			return fmt.Errorf("%s: %w", reports[0].Path, err)
		}
	}
	if err := f.printAll(output.Fix, answer, reports); err != nil {
		return err
	}
	return problemIf(!answer.Passes() && answer.Patched == nil)
}
