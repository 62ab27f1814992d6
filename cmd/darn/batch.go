package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"darn/analysis/compiler"
	"darn/cmd/darn/internal/output"
	"darn/engines"
	"darn/engines/settings"
	"darn/models"
)

// batch is what check, find and fix share: their common flags, and the way through the files.
type batch struct {
	json, sarif bool
	request     settings.Request

	engine    engines.Engine
	said      map[string]bool
	inference settings.Inference // of the program in hand
	setupErr  error              // set-up is tried once
}

const untrusted = "the project's own compiler and flags are ignored; to use them, pass --trust or run 'darn trust' on "

// A step fills in the report on one program.
type step func(context.Context, *engines.Program, *output.Report) (status, error)

func (b *batch) command(cmd *cobra.Command, blank output.Report, each step) *cobra.Command {
	cmd.Args = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name a file, as in '" + cmd.CommandPath() + " main.c'")
		}
		return nil
	}
	cmd.Flags().BoolVar(&b.json, "json", false, "print one line of JSON for each file")
	cmd.Flags().BoolVar(&b.request.NoModel, "no-model", false, "neither download nor use the language model")
	cmd.Flags().BoolVar(&b.request.Trust, "trust", false, "let the project's files choose the compiler, its flags and the test command")
	declareInference(cmd, &b.request.Inference)
	b.engine.Notify = func(message string) { say("%s", message) }
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		defer b.engine.Close()
		worst := clean
		var reports []*output.Report // SARIF is one document for them all
		for _, path := range paths {
			report := blank
			report.Path = path
			s, err := b.visit(cmd.Context(), &report, each)
			if cmd.Context().Err() != nil {
				return cmd.Context().Err()
			}
			if err != nil {
				say("%s: %v", path, err)
				s, report.Error = failure, err
			}
			switch worst, err = max(worst, s), nil; {
			case b.sarif:
				reports = append(reports, &report)
			case b.json:
				err = report.WriteJSON(os.Stdout)
			default:
				err = report.WriteText(os.Stdout, term.IsTerminal(int(os.Stdout.Fd())))
			}
			if err != nil {
				return err
			}
		}
		if b.sarif {
			if err := output.WriteSARIF(os.Stdout, version, reports); err != nil {
				return err
			}
		}
		return worst
	}
	return cmd
}

func (b *batch) visit(ctx context.Context, report *output.Report, each step) (status, error) {
	var err error
	if report.Text, err = readSource(report.Path); err != nil {
		return failure, err
	}
	program, err := b.engine.Open(ctx, engines.Source{Path: report.Path, Text: report.Text, Request: b.request})
	if err != nil {
		return failure, err
	}
	if report.Language, b.inference = program.Language, program.Inference; program.SettingsTrouble != nil {
		return failure, program.SettingsTrouble
	}
	if program.Untrusted != "" {
		b.sayOnce(untrusted + program.Untrusted)
	}
	if missing, ok := errors.AsType[*compiler.MissingError](program.CompilerTrouble); ok {
		b.sayOnce(missing.Error() + ". Until then, darn reports only what its parser is sure of")
	} else if program.CompilerTrouble != nil {
		return failure, program.CompilerTrouble
	}
	return each(ctx, program, report)
}

func (b *batch) sayOnce(message string) {
	if b.said == nil {
		b.said = map[string]bool{}
	}
	if !b.said[message] {
		b.said[message] = true
		say("%s", message)
	}
}

// withModel runs something that needs the backbone, and sets the backbone up if this is its first need.
func withModel[T any](ctx context.Context, b *batch, use func() (T, error)) (T, error) {
	result, err := use()
	if !errors.Is(err, models.ErrNotInstalled) {
		return result, err
	}
	if b.setupErr == nil {
		say("setting up the model, once (--no-model does without it)")
		b.setupErr = setup(ctx, b.inference)
	}
	if b.setupErr != nil {
		return result, b.setupErr
	}
	return use()
}
