// Command darn-lab is for maintainers. It exports the examples that models/training fits the heads to.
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
	export.Flags().StringSliceVar(&options.Compilers, "compilers", []string{"gcc", "clang"}, "the compilers whose messages MACER learns")
	export.Flags().StringVar(&options.Folds, "folds", "", "for ranker: the folder of MACER's weights for each fold")
	root := &cobra.Command{Use: "darn-lab", SilenceUsage: true}
	root.AddCommand(export)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(2)
	}
}
