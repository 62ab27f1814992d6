package lab

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/natefinch/atomic"

	"darn/models"
)

func save(path string, data []byte) error { return atomic.WriteFile(path, bytes.NewReader(data)) }

// digest names an example by its contents, and gives examples a fixed, shuffled order.
func digest(parts ...string) string {
	return fmt.Sprintf("%.10x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

// safetensors returns the contents of a file of that format.
func safetensors(metadata map[string]string, tensors ...models.Tensor) ([]byte, error) {
	header := map[string]any{"__metadata__": metadata}
	var body []byte
	for _, t := range tensors {
		start := len(body)
		body, _ = binary.Append(body, binary.LittleEndian, t.Values) // floats have a fixed size
		header[t.Name] = map[string]any{"dtype": "F32", "shape": t.Shape, "data_offsets": []int{start, len(body)}}
	}
	encoded, err := json.Marshal(header)
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(encoded))), encoded...), body...), err
}

func vector(name string, values []float32) models.Tensor {
	return models.Tensor{Name: name, Shape: []int64{int64(len(values))}, Values: values}
}
