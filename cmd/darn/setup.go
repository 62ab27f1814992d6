package main

import (
	"context"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"darn/models"
)

func setupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "setup",
		Short: "Download the runtime and the language model (390 MB), or repair them",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := setup(cmd.Context())
			if err == nil {
				say("%s is ready", models.Backbone())
			}
			return err
		},
	}
}

// setup shows a bar for each step in a terminal, and a line for each elsewhere.
func setup(ctx context.Context) error {
	terminal := term.IsTerminal(int(os.Stderr.Fd()))
	var bar *progressbar.ProgressBar
	finish := func() {
		if bar != nil {
			_ = bar.Finish() // a bar that cannot be drawn is no reason to stop
		}
	}
	defer finish()
	current := ""
	return models.Setup(ctx, func(step string, done, total int64) {
		if step != current {
			finish()
			current, bar = step, nil
			say("%s", step)
		}
		if !terminal || total == 0 {
			return
		}
		if bar == nil {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowBytes(true),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set64(done)
	})
}
