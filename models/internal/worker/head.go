package worker

import (
	"errors"
	"fmt"

	ort "github.com/yalue/onnxruntime_go"
)

func (s Setup) loadHead(head Head, inputs []Tensor) (*session, error) {
	metadata, err := ort.GetModelMetadataWithONNXData(head.Graph)
	if err != nil {
		return nil, fmt.Errorf("the %s head: %w", head.Name, err)
	}
	fit, _, err := metadata.LookupCustomMetadataMap("fit")
	if err := errors.Join(err, metadata.Destroy()); err != nil {
		return nil, err
	}
	if fit != head.Fit {
		return nil, fmt.Errorf("%sthe %s head was fitted to %q, not to %q: refit it", Refusal, head.Name, fit, head.Fit)
	}
	names := make([]string, len(inputs))
	for i, input := range inputs {
		names[i] = input.Name
	}
	s.Threads = 1
	return s.newSession(head.Name, func(options *ort.SessionOptions) (*session, error) {
		return ort.NewDynamicAdvancedSessionWithONNXData(head.Graph, names, []string{"scores"}, options)
	})
}

func runHead(stop *ort.RunOptions, head *session, inputs []Tensor) ([]float32, error) {
	c := call{stop: stop}
	defer c.close()
	for _, input := range inputs {
		dims := make([]int, len(input.Shape))
		for i, d := range input.Shape {
			dims[i] = int(d)
		}
		feed(&c, input.Values, dims...)
	}
	if err := c.run(head, 1, nil, nil); err != nil {
		return nil, err
	}
	return result[float32](&c, 0), nil
}
