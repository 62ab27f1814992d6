package main

import (
	"context"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"darn/engines"
	"darn/engines/settings"
	"darn/models"
)

func setupCommand() *cobra.Command {
	var inference settings.Inference
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Download the runtime and the language model (390 MB), or repair them",
		Example: `  darn setup
  darn setup --device cuda
  darn setup --patch-model HuggingFaceTB/SmolLM2-360M-Instruct`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := setup(cmd.Context(), inference)
			if err == nil {
				say("%s is ready", models.Backbone())
			}
			return err
		},
	}
	declareInference(cmd, &inference)
	return cmd
}

func setup(ctx context.Context, inference settings.Inference) error {
	return withProgress(func(progress models.Progress) error { return engines.Setup(ctx, inference, progress) })
}

// withProgress shows a bar for each step of some work in a terminal, and a line for each elsewhere.
func withProgress(work func(models.Progress) error) error {
	terminal := term.IsTerminal(int(os.Stderr.Fd()))
	var bar *progressbar.ProgressBar
	finish := func() {
		if bar != nil {
			_ = bar.Finish() // a bar that cannot be drawn is no reason to stop
		}
	}
	defer finish()
	current := ""
	return work(func(step string, done, total int64) {
		if step != current {
			finish()
			current = step
			bar = nil
			say("%s", step)
		}
		if !terminal || total == 0 {
			return
		}
		if bar == nil {
			bar = newBar(total, progressbar.OptionShowBytes(true))
		}
		_ = bar.Set64(done)
	})
}
