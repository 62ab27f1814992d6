package settings

import (
	"fmt"
	"slices"
	"strings"
)

// Devices lists what Inference.Device may be.
var Devices = []string{"auto", "cpu", "webgpu", "cuda", "coreml", "directml"}

// Inference says how this machine runs the model. Its zero value is the default.
type Inference struct {
	Device      string `json:"device" enum:"auto,cpu,webgpu,cuda,coreml,directml" doc:"Where the model runs. auto takes a real GPU if one works and is faster than the processor."`
	Threads     int    `json:"threads" doc:"The processor threads that the model uses. 0 is one for each core."`
	MemoryMB    int    `json:"memoryMb" doc:"The memory that darn aims to stay within while the model is loaded. More keeps more files' work at hand."`
	IdleSeconds int    `json:"idleSeconds" doc:"How long the model may be idle before it is unloaded."`
	PatchModel  string `json:"patchModel" doc:"A larger Llama or Qwen2 checkpoint to write patches: its name on the Hugging Face hub, or its folder."`
	Runtime     string `json:"runtime" doc:"The library of ONNX Runtime to use in place of darn's own, such as a CUDA build."`
}

// Validate says what is wrong with the settings.
func (i Inference) Validate() error {
	if i.Device != "" && !slices.Contains(Devices, i.Device) {
		return fmt.Errorf("there is no device %q; there are %s", i.Device, strings.Join(Devices, ", "))
	}
	if min(i.Threads, i.MemoryMB, i.IdleSeconds) < 0 {
		return fmt.Errorf("the model's threads, memory and idle time cannot be negative")
	}
	return nil
}
