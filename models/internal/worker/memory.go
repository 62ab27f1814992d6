package worker

/*
#include <stdint.h>
#include <stddef.h>

// The start of OrtAllocator, which is part of the runtime's stable interface.
typedef struct allocator {
	uint32_t version;
	void *(*allocate)(struct allocator *, size_t);
} allocator;

// The binding defines this.
void *CreateOrtTensorWithShape(void *data, size_t size, int64_t *shape, int64_t rank,
	void *place, int type, void **tensor);

static void *float_matrix(allocator *from, void *place, int64_t rows, int64_t columns) {
	int64_t shape[] = {rows, columns};
	size_t size = sizeof(float) * rows * columns;
	void *data = from->allocate(from, size), *tensor = NULL;
	return data && !CreateOrtTensorWithShape(data, size, shape, 2, place, 1, &tensor) ? tensor : NULL;
}
*/
import "C"

import (
	"errors"
	"unsafe"

	ort "github.com/yalue/onnxruntime_go"
)

// The binding can make an allocator for a device's memory, but no tensor in it. This file does, and relies on the
// binding's handles each holding one pointer, which the compiler checks here.
var _ = [1]int{}[handleSizes-3*unsafe.Sizeof(uintptr(0))]

const handleSizes = unsafe.Sizeof(ort.Allocator{}) +
	unsafe.Sizeof(ort.MemoryInfo{}) +
	unsafe.Sizeof(ort.ValueInternalData{})

func handle[T any](wrapper *T) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(wrapper)) }

// deviceMatrix can only be fed to a graph or filled by one. It lasts as long as the process.
type deviceMatrix struct {
	ort.Value
	tensor unsafe.Pointer
}

func (m *deviceMatrix) GetInternals() *ort.ValueInternalData {
	return (*ort.ValueInternalData)(unsafe.Pointer(&m.tensor))
}

// matrices makes n matrices of float32 in a device's memory. The processor's cost nothing until they are written.
func (d device) matrices(s *session, n, rows, columns int) ([]ort.Value, error) {
	name := d.memory
	if name == "" {
		name = "Cpu"
	}
	place, err := ort.NewMemoryInfo(name, ort.AllocatorTypeDevice, 0, ort.MemTypeDefault)
	if err != nil {
		return nil, err
	}
	allocator, err := s.CreateAllocator(place)
	if err != nil {
		return nil, err
	}
	all := make([]ort.Value, n)
	for i := range all {
		tensor := C.float_matrix((*C.allocator)(handle(allocator)), handle(place), C.int64_t(rows), C.int64_t(columns))
		if tensor == nil {
			return nil, errors.New("there is no memory for the cache")
		}
		all[i] = &deviceMatrix{tensor: tensor}
	}
	return all, nil
}
