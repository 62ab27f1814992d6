// Package safetensors reads rows of bfloat16 tensors from a checkpoint, without loading the file.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// File is an open checkpoint.
type File struct {
	*os.File
	data    int64
	tensors map[string]struct {
		Type    string   `json:"dtype"`
		Shape   []int    `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
	}
}

// Open reads a checkpoint's header.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{File: file}
	var size int64
	if err = binary.Read(file, binary.LittleEndian, &size); err == nil {
		err = json.NewDecoder(io.LimitReader(file, size)).Decode(&f.tensors)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s is not a safetensors file: %w", path, err), file.Close())
	}
	f.data = 8 + size
	return f, nil
}

// Read fills values from a tensor, starting at its element first.
func (f *File) Read(name string, first int, values []float32) error {
	t := f.tensors[name]
	start, size := t.Offsets[0]+2*int64(first), 2*len(values)
	if t.Type != "BF16" || start+int64(size) > t.Offsets[1] {
		return fmt.Errorf("%s has no bfloat16 tensor %s of the expected size", f.Name(), name)
	}
	raw := make([]byte, size)
	if _, err := f.ReadAt(raw, f.data+start); err != nil {
		return fmt.Errorf("reading %s from %s: %w", name, f.Name(), err)
	}
	for i := range values {
		values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
	}
	return nil
}
