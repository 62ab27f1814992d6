package worker

import (
	"errors"
	"fmt"

	ort "github.com/yalue/onnxruntime_go"
)

func loadHead(head Head, inputs []Tensor) (*session, error) {
	metadata, err := ort.GetModelMetadataWithONNXData(head.Graph)
	if err != nil {
		return nil, fmt.Errorf("the %s head: %w", head.Name, err)
	}
	fit, _, err := metadata.LookupCustomMetadataMap("fit")
	if err := errors.Join(err, metadata.Destroy()); err != nil {
		return nil, err
	}
	if fit != head.Fit {
		return nil, fmt.Errorf("the %s head was fitted to %q, not to %q: refit it", head.Name, fit, head.Fit)
	}
	names := make([]string, len(inputs))
	for i, input := range inputs {
		names[i] = input.Name
	}
	return newSession(1, func(options *ort.SessionOptions) (*session, error) {
		return ort.NewDynamicAdvancedSessionWithONNXData(head.Graph, names, []string{"scores"}, options)
	})
}

func runHead(head *session, inputs []Tensor) ([]float32, error) {
	var c call
	defer c.close()
	for _, input := range inputs {
		feed(&c, input.Values, input.Shape...)
	}
	if err := c.run(head, 1); err != nil {
		return nil, err
	}
	return result[float32](&c, 0), nil
}
