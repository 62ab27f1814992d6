// Command darn-lab is for maintainers. It exports the examples that models/training fits the heads to,
// and measures the compile fixer, the checks and the devices.
// It does not know how a head is fitted.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"darn/engines/lab"
	"darn/models"
)

func main() {
	models.ServeIfChild()
	options := lab.Options{Log: os.Stderr}
	export := &cobra.Command{
		Use:   "export KIND DATA OUT",
		Short: "Write one kind of training example under OUT, and print the folder that holds them",
		Args:  cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Data, options.Out = args[1], args[2]
			folder, err := lab.Export(cmd.Context(), args[0], options)
			if err == nil {
				fmt.Println(folder)
			}
			return err
		},
	}
	export.Flags().IntVar(&options.Limit, "limit", 0, "stop at this many examples")
	export.Flags().StringSliceVar(&options.Compilers, "compilers", []string{"gcc", "clang"},
		"the compilers whose messages MACER learns")
	export.Flags().StringVar(&options.Language, "language", "", "the only language whose cases are exported")
	export.Flags().StringVar(&options.Releases, "releases", "", "the folder of sources for projects, as models/training fetches it")
	export.Flags().StringVar(&options.Folds, "folds", "",
		"the folder of each fold's weights: MACER's for placings and proposals, the mutations' for appt and passes")
	root := &cobra.Command{Use: "darn-lab", SilenceUsage: true}
	root.AddCommand(export, measureCommand(), sweepCommand(), ordersCommand(), checksCommand())
	root.AddCommand(modelCommands()...)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(2)
	}
}

func checksCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "checks SET...",
		Short: "Count each check's true and false marks on sets of bugs, and list the false ones on standard error",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sets []string) error {
			return lab.Checks(cmd.Context(), sets, os.Stdout, os.Stderr)
		},
	}
}

func measureCommand() *cobra.Command {
	var m lab.Measurement
	var misses bool
	measure := &cobra.Command{
		Use: "measure SET...",
		Short: "Compare ways of fixing compile errors, on sets of one language; " +
			"a set of bugs has its fixed programs corrupted",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sets []string) error {
			m.Sets = sets
			if misses {
				m.Misses = os.Stderr
			}
			return lab.Measure(cmd.Context(), m, os.Stdout)
		},
	}
	measure.Flags().IntVar(&m.Limit, "limit", 300, "programs of each set")
	measure.Flags().StringSliceVar(&m.Methods, "methods", []string{"darn"}, "any of darn, macer, fix-it and clangd")
	measure.Flags().BoolVar(&m.Calibration, "calibration", false, "also compare scores with how often fixes are right")
	measure.Flags().BoolVar(&misses, "misses", false, "list the programs whose first repair is not their fix")
	return measure
}
