package worker

/*
#include <stdlib.h>
#ifdef _WIN32
#include <windows.h>
static int loads(const char *name) { return LoadLibraryA(name) != NULL; }
#else
#include <dlfcn.h>
static int loads(const char *name) { return dlopen(name, RTLD_LAZY) != NULL; }
#endif
*/
import "C"

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"unsafe"

	ort "github.com/yalue/onnxruntime_go"
)

// cudaNeeds is what the CUDA build of the runtime loads from the system.
var cudaNeeds = []struct{ what, linux, windows string }{
	{"NVIDIA's driver", "libcuda.so.1", "nvcuda.dll"},
	{"CUDA 13's runtime", "libcudart.so.13", "cudart64_13.dll"},
	{"CUDA 13's cuBLAS", "libcublas.so.13", "cublas64_13.dll"},
	{"CUDA 13's cuRAND", "libcurand.so.10", "curand64_10.dll"},
	{"cuDNN 9", "libcudnn.so.9", "cudnn64_9.dll"},
}

func chooseCUDA(o *ort.SessionOptions) error {
	cuda, err := ort.NewCUDAProviderOptions()
	if err != nil {
		return err
	}
	return errors.Join(o.AppendExecutionProviderCUDA(cuda), cuda.Destroy())
}

// whyNoCUDA says what is missing, which the runtime's own error does not.
func whyNoCUDA(library string, failure error) error {
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(library), "*onnxruntime_providers_cuda.*"))
	if len(found) == 0 {
		return fmt.Errorf("%s is not the CUDA build of ONNX Runtime; run 'darn setup --device cuda'", library)
	}
	var missing []string
	for _, need := range cudaNeeds {
		file := need.linux
		if runtime.GOOS == "windows" {
			file = need.windows
		}
		name := C.CString(file)
		if C.loads(name) == 0 {
			missing = append(missing, fmt.Sprintf("%s (%s)", need.what, file))
		}
		C.free(unsafe.Pointer(name))
	}
	if missing == nil {
		return failure
	}
	return fmt.Errorf("it cannot find %s; install what is missing, and put it on the path for libraries",
		strings.Join(missing, ", "))
}
