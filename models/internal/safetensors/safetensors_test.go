package safetensors

import (
	"bytes"
	"encoding/binary"
	"io"
	"testing"
)

func file(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

func open(data []byte) (*Checkpoint, error) {
	c := &Checkpoint{tensors: map[string]tensor{}}
	return c, c.add(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

func TestEachTypeIsRead(t *testing.T) {
	encodings := map[string]string{"F32": "\x00\x00\x20\xc0", "BF16": "\x20\xc0\x00\x00", "F16": "\x00\xc1\x00\x00"}
	for kind, data := range encodings {
		header := `{"__metadata__": {"format": "pt"}, "a": {"dtype": "` + kind + `", "data_offsets": [0, 4]}}`
		c, err := open(file(header, data))
		values := make([]float32, 1)
		if err != nil || c.Read("a", 0, values) != nil || values[0] != -2.5 {
			t.Error(kind, values, err)
		}
	}
}

// A header that is accepted promises no value that the file lacks, so that no caller allocates for one.
func FuzzHeader(f *testing.F) {
	f.Add(file(`{"a": {"dtype": "F32", "shape": [2], "data_offsets": [0, 8]}}`, "12345678"))
	f.Add(file(`{"a": {"dtype": "F16", "data_offsets": [0, 4000000000000]}}`, "cut short"))
	f.Add(file(`{"a": {"dtype": "BF16", "data_offsets": [9, -1]}, "b": null}`, ""))
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff{}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := open(data)
		if err != nil {
			return
		}
		for name := range c.tensors {
			if size := c.Size(name); size > len(data) {
				t.Fatalf("%q has %d values in %d bytes", name, size, len(data))
			} else if err := c.Read(name, 0, make([]float32, size)); err != nil && size > 0 {
				t.Fatal(err)
			}
		}
	})
}
