package worker

import (
	"fmt"
	"os"

	ort "github.com/yalue/onnxruntime_go"
)

type session = ort.DynamicAdvancedSession

func startRuntime(library string) error {
	// The npm build uploads telemetry unless this is set before it loads. The API's switch can be too late.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(library)
	if err := ort.InitializeEnvironment(ort.WithLogLevelError()); err != nil {
		return fmt.Errorf("cannot load ONNX Runtime 1.31 or later from %s: %w", library, err)
	}
	return nil
}

// newSession calls open with darn's options. Zero threads means one for each core.
func newSession(threads int, open func(*ort.SessionOptions) (*session, error)) (*session, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy() //nolint:errcheck // it only frees memory
	if err := options.SetIntraOpNumThreads(threads); err != nil {
		return nil, err
	}
	// Threads that spin between operators starve the compiler and the editor of a small machine's cores.
	if err := options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"); err != nil {
		return nil, err
	}
	// Shapes differ from run to run, and a plan is kept for each that is seen.
	if err := options.SetMemPattern(false); err != nil {
		return nil, err
	}
	return open(options)
}

// call is one run of a graph. It keeps the first error, and owns its tensors until close.
type call struct {
	inputs, outputs []ort.Value
	err             error
}

func feed[T float32 | int64](c *call, values []T, shape ...int64) {
	tensor, err := ort.NewTensor(shape, values)
	if err != nil {
		c.err = err
		return
	}
	c.inputs = append(c.inputs, tensor)
}

func (c *call) run(s *session, outputs int) error {
	if c.err != nil {
		return c.err
	}
	c.outputs = make([]ort.Value, outputs)
	return s.Run(c.inputs, c.outputs)
}

// result is in Go's memory, and outlives the call.
func result[T float32 | int64](c *call, i int) []T { return c.outputs[i].(*ort.Tensor[T]).GetData() }

func (c *call) close() {
	for _, value := range append(c.inputs, c.outputs...) {
		if value != nil {
			_ = value.Destroy() // it only frees memory
		}
	}
}
