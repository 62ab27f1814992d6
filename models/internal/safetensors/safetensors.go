// Package safetensors reads rows of tensors from a checkpoint's files, without loading them. It knows nothing of
// any model's layout.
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

// maxHeader is the format's own limit.
const maxHeader = 100 << 20

// Checkpoint is open files. It is safe for concurrent use.
type Checkpoint struct {
	files   []*os.File
	tensors map[string]tensor
}

type tensor struct {
	Type    string   `json:"dtype"`
	Offsets [2]int64 `json:"data_offsets"`
	data    *io.SectionReader
}

// formats gives each type's size, and how to read one value.
var formats = map[string]struct {
	size int
	read func([]byte) float32
}{
	"F32":  {4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
	"BF16": {2, func(b []byte) float32 { return math.Float32frombits(uint32(binary.LittleEndian.Uint16(b)) << 16) }},
	"F16": {2, func(b []byte) float32 { // the factor moves the exponent's bias from 15 to 127
		bits := uint32(binary.LittleEndian.Uint16(b))
		return math.Float32frombits(bits&0x8000<<16|bits&0x7fff<<13) * 0x1p112
	}},
}

// Open reads the headers of a checkpoint's files.
func Open(paths ...string) (*Checkpoint, error) {
	c := &Checkpoint{tensors: map[string]tensor{}}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, errors.Join(err, c.Close())
		}
		c.files = append(c.files, file)
		info, err := file.Stat()
		if err == nil {
			err = c.add(io.NewSectionReader(file, 0, info.Size()))
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s is not a whole safetensors file: %w", path, err), c.Close())
		}
	}
	return c, nil
}

func (c *Checkpoint) add(file *io.SectionReader) error {
	var size uint64
	var tensors map[string]tensor
	if err := binary.Read(io.NewSectionReader(file, 0, 8), binary.LittleEndian, &size); err != nil {
		return err
	}
	if err := json.NewDecoder(io.NewSectionReader(file, 8, int64(min(size, maxHeader)))).Decode(&tensors); err != nil {
		return err
	}
	for name, t := range tensors {
		start, end := t.Offsets[0], t.Offsets[1]
		if size > maxHeader || start < 0 || end < start || end > file.Size()-8-int64(size) {
			return errors.New("a tensor lies beyond its end")
		}
		t.data = io.NewSectionReader(file, 8+int64(size)+t.Offsets[0], t.Offsets[1]-t.Offsets[0])
		c.tensors[name] = t
	}
	return nil
}

// Close closes the files.
func (c *Checkpoint) Close() (err error) {
	for _, file := range c.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

// Size counts a tensor's values. It is zero for one that is missing, or not of floating point.
func (c *Checkpoint) Size(name string) int {
	t := c.tensors[name]
	if format, ok := formats[t.Type]; ok {
		return int(t.data.Size()) / format.size
	}
	return 0
}

// Read fills values from a tensor, starting at its element first.
func (c *Checkpoint) Read(name string, first int, values []float32) error {
	if size := c.Size(name); size == 0 || first < 0 || first+len(values) > size {
		return fmt.Errorf("the checkpoint has no floating-point tensor %s of the expected size", name)
	}
	t := c.tensors[name]
	format := formats[t.Type]
	raw := make([]byte, format.size*len(values))
	if _, err := io.ReadFull(io.NewSectionReader(t.data, int64(format.size*first), int64(len(raw))), raw); err != nil {
		return fmt.Errorf("reading the checkpoint's %s: %w", name, err)
	}
	for i := range values {
		values[i] = format.read(raw[format.size*i:])
	}
	return nil
}
