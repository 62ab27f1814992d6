package main

import (
	"strings"

	"github.com/spf13/cobra"

	"darn/analysis/syntax"
)

// addCompletions tells shells what each command's arguments are, going by its line of usage.
func addCompletions(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
	switch _, arguments, _ := strings.Cut(cmd.Use, " "); {
	case cmd.ValidArgsFunction != nil:
	case arguments == "":
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	case strings.HasPrefix(arguments, "FILE"):
		cmd.ValidArgsFunction = cobra.FixedCompletions(syntax.Extensions(), cobra.ShellCompDirectiveFilterFileExt)
	case strings.HasPrefix(arguments, "DIR"):
		cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	// Each of these fails, and does no harm, for a command without that flag.
	_ = cmd.MarkFlagDirname("tests")
	_ = cmd.MarkFlagFilename("config", "toml")
	_ = cmd.MarkFlagFilename("extension", "vsix")
}
