package main

import (
	"github.com/spf13/cobra"

	"darn/engines/settings"
)

func trustCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "trust DIR",
		Short:   "Let the projects in or under DIR choose the compiler, its flags and the test command",
		Example: "  darn trust ~/cs101",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			list, err := settings.Trust(args[0])
			if err == nil {
				say("%s is trusted; to undo this, remove it from %s", args[0], list)
			}
			return err
		},
	}
}
