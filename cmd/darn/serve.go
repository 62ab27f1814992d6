package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"darn/lsp"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Run the language server, for an editor",
		Example: "  darn serve --stdio  # as the server's command, in an editor's settings",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return errors.New("this is a language server, which an editor starts and talks to; " +
					"in a terminal, try 'darn fix FILE'")
			}
			// An editor's death can bring either signal, which would otherwise leave scratch folders behind.
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP)
			defer stop()
			// SIGPIPE is caught and not ignored, since a user's program would inherit the ignoring.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			err := lsp.Serve(ctx, os.Stdin, os.Stdout, version)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return problem
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "talk on standard input and output, which is the only way")
	return cmd
}
