package main

import (
	"github.com/spf13/cobra"

	"darn/engines/settings"
)

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore FILE",
		Short:   "Show again the findings that were dismissed in a file",
		Example: "  darn restore main.c",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			count, err := settings.Restore(args[0])
			if err == nil {
				say("%s: dismissals undone: %d", args[0], count)
			}
			return err
		},
	}
}
