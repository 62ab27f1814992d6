package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
)

// terminalCommand is the first process of a terminal in VS Code. That editor expands ${...} in a terminal's arguments,
// so the user's words come in a file. It also closes the terminal when its first process ends, so this one stays.
func terminalCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "terminal FILE",
		Short:  `Do what a file's JSON "args" say, in its "folder", and then wait for the input to end`,
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		Run: func(cmd *cobra.Command, args []string) {
			err := runPlan(cmd.Context(), args[0])
			if _, isStatus := errors.AsType[status](err); err != nil && !isStatus {
				say("%v", err)
			}
			fmt.Fprintln(os.Stderr, "\n[The run is over. You can close this terminal.]")
			signal.Reset()
			_, _ = io.Copy(io.Discard, os.Stdin) // however it ends, the terminal has gone
		},
	}
}

// runPlan runs the command that the server's darn.prepareRun described.
func runPlan(ctx context.Context, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var plan struct {
		Folder string
		Args   []string
	}
	if json.Unmarshal(data, &plan) != nil || len(plan.Args) == 0 || plan.Args[0] != "run" {
		return fmt.Errorf("%s does not describe a run", path)
	}
	if err := os.Chdir(plan.Folder); err != nil {
		return err
	}
	root := rootCommand()
	root.SetArgs(plan.Args)
	return root.ExecuteContext(ctx)
}
