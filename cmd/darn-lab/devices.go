package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"darn/models"
	"darn/models/lab"
)

func modelCommands() []*cobra.Command {
	var trial lab.Trial
	devices := &cobra.Command{
		Use:   "devices [DEVICE...]",
		Short: "Time the backbone on the processor and on each device, as lines of JSON",
		RunE: func(cmd *cobra.Command, names []string) error {
			trial.Devices = names
			return trial.Run(cmd.Context(), os.Stdout)
		},
	}
	devices.Flags().BoolVar(&trial.Random, "random", false, "use seeded random weights of the real shapes")
	devices.Flags().BoolVar(&trial.Profile, "profile", false, "also give the time in each provider's operators")
	devices.Flags().IntVar(&trial.Threads, "threads", 0, "the processor's threads (default one for each core)")
	devices.Flags().StringVar(&trial.Runtime, "runtime", "", "the library of ONNX Runtime")
	return []*cobra.Command{devices, {
		Use:   "randomise DIR",
		Short: "Write seeded random weights for the config.json in DIR",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return lab.Randomise(args[0]) },
	}, {
		Use:   "backbone",
		Short: "Print the folder of the backbone's checkpoint",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			installed, err := models.Installed()
			fmt.Println(installed.Backbone)
			return err
		},
	}, {
		Use:   "runtime DIR [OS/ARCH]",
		Short: "Put ONNX Runtime in DIR, where a darn binary beside it will find it",
		Args:  cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			platform := append(args, runtime.GOOS+"/"+runtime.GOARCH)[1]
			return models.ExportRuntime(cmd.Context(), platform, args[0], func(string, int64, int64) {})
		},
	}}
}
