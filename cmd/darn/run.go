package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
	"darn/engines/settings"
)

type runner struct {
	request   settings.Request
	timeLimit time.Duration
	record    string
	save      bool
}

func runCommand() *cobra.Command {
	r := &runner{}
	cmd := &cobra.Command{
		Use:   "run FILE [-- ARGS...]",
		Short: "Build and run a program, and if it crashes, show the line, the values and the reason",
		Example: `  darn run main.c
  darn run cipher.py -- 3 secret.txt
  darn run --time-limit 5s Main.java < input.txt
  darn run --save main.c`,
		Args: oneProgram,
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args[0], args[1:]) },
	}
	cmd.Flags().DurationVar(&r.timeLimit, "time-limit", 0, "stop the program after this long, such as 5s")
	cmd.Flags().BoolVar(&r.save, "save", false, "keep the run as an example, whose output you can then correct")
	cmd.Flags().StringVar(&r.record, "record", "", "write the run to `FILE` as JSON, for an editor")
	cmd.Flags().BoolVar(&r.request.NoModel, "no-model", false, "make no difference: running needs no model")
	cmd.Flags().BoolVar(&r.request.Trust, "trust", false, "let the project's files choose the compiler and its flags")
	return cmd
}

func oneProgram(cmd *cobra.Command, args []string) error {
	files := len(args)
	if cmd.ArgsLenAtDash() >= 0 {
		files = cmd.ArgsLenAtDash()
	}
	switch {
	case files == 0:
		return errors.New("name a file, as in 'darn run main.c'")
	case files > 1:
		return errors.New("name only the file that the program starts in, and put its arguments after '--', " +
			"as in 'darn run main.c -- 3 4'")
	}
	return nil
}

func (r *runner) run(ctx context.Context, path string, args []string) error {
	if r.timeLimit < 0 {
		return errors.New("--time-limit cannot be below zero")
	}
	text, err := readSource(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var engine engines.Engine
	defer engine.Close()
	run, err := engine.Run(ctx, engines.Source{Path: path, Text: text, Request: r.request}, engines.RunRequest{
		Args:      args,
		Streams:   engines.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
		TimeLimit: r.timeLimit,
		Untrusted: func(folder string) { say("%s", untrusted+folder) },
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := tell(path, run, r.save); err != nil {
		return err
	}
	if r.record != "" {
		if err := writeRecord(r.record, run); err != nil {
			return fmt.Errorf("cannot write the record of the run: %w", err)
		}
	}
	if r.save && !run.Unbuilt {
		if err := saveExample(path, run); err != nil {
			return fmt.Errorf("cannot save the example: %w", err)
		}
	}
	return status(run.Status)
}

// tell says what went wrong on standard error, since standard output is the program's.
func tell(path string, run engines.Run, saysMore bool) error {
	saysMore = saysMore || len(run.Findings) > 0 || run.Unexplained != "" || run.Ending() != ""
	if run.MidLine && saysMore {
		fmt.Fprintln(os.Stderr)
	}
	if run.Ending() != "" && !run.Unbuilt {
		say("%s: %s", path, run.Ending())
	}
	for line := range strings.Lines(run.Unexplained) {
		fmt.Fprintln(os.Stderr, output.Printable(strings.TrimRight(line, "\r\n")))
	}
	report := output.Report{Command: output.Check, Path: path, Text: run.Text, Findings: run.Findings}
	if err := report.WriteText(os.Stderr, true); err != nil {
		return err
	}
	if run.Unbuilt {
		say("%s: %s", path, run.Ending())
	}
	return nil
}

func writeRecord(path string, run engines.Run) error {
	data, err := run.Record()
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}
