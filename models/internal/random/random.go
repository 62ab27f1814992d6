// Package random writes checkpoints of seeded random weights, for tests and for timing a device with no download.
// It knows the tensors' names and sizes, and not what is computed with them.
package random

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/models/internal/llama"
)

// Write puts a config.json in a folder, with weights to match. The same configuration always gets the same weights.
func Write(folder string, config []byte) error {
	path := filepath.Join(folder, llama.ConfigFile)
	if err := errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(path, config, 0o644)); err != nil {
		return err
	}
	c, err := llama.ReadConfig(path)
	if err != nil {
		return err
	}
	sizes, header, source := c.Tensors(), map[string]any{}, rand.NewPCG(1, 1)
	for name, size := range c.Tensors() {
		if c.Family == "qwen2" && strings.Contains(name, "self_attn") && !strings.Contains(name, "o_proj") {
			sizes[strings.Replace(name, "weight", "bias", 1)] = size / c.Width
		}
	}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		size := sizes[name]
		shape, middle, reach := []int{size / c.Width, c.Width}, 0.0, 2/math.Sqrt(float64(c.Width))
		switch {
		case strings.Contains(name, "norm"):
			shape = []int{size}
			middle, reach = 1, 0.5
		case strings.Contains(name, "bias"):
			shape = []int{size}
			reach = 1
		case strings.Contains(name, "o_proj") || strings.Contains(name, "down_proj"):
			shape = []int{c.Width, size / c.Width}
		}
		offsets := []int{len(data), len(data) + 2*size}
		header[name] = map[string]any{"dtype": "BF16", "shape": shape, "data_offsets": offsets}
		for range size {
			value := middle + reach*(float64(source.Uint64()>>48)/(1<<15)-1)
			data = binary.LittleEndian.AppendUint16(data, uint16(math.Float32bits(float32(value))>>16))
		}
	}
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	file := bytes.Join([][]byte{binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data}, nil)
	return os.WriteFile(filepath.Join(folder, llama.WeightsFile), file, 0o644)
}
