package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"darn/engines/settings"
)

// declareInference adds the flags that say how the model runs.
func declareInference(cmd *cobra.Command, i *settings.Inference) {
	cmd.Flags().StringVar(&i.Device, "device", os.Getenv("DARN_DEVICE"),
		"run the model on `NAME`: "+strings.Join(settings.Devices, ", "))
	cmd.Flags().IntVar(&i.Threads, "threads", 0,
		"run the model on `N` threads of the processor (default one for each core)")
	cmd.Flags().StringVar(&i.PatchModel, "patch-model", "",
		"write patches with the checkpoint `NAME`, on the Hugging Face hub or in a folder")
	cmd.Flags().StringVar(&i.Runtime, "runtime", "", "use the library `FILE` as ONNX Runtime")
	devices := cobra.FixedCompletions(settings.Devices, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("device", devices) // it fails only if there is no such flag
}
