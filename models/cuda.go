package models

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"darn/models/internal/fetch"
)

const cuda = "cuda"

// cudaBuilds lists the wheels that hold ONNX Runtime's CUDA build. The first of the files is the library itself.
var cudaBuilds = map[string]struct {
	tag, sha256 string
	size        int64
	files       []string
}{
	"linux/amd64": {
		tag:    "manylinux_2_28_x86_64",
		sha256: "05d548956197b9d01f59b625de740e0d6be3593f874e241a12dc0362650ecdf7",
		size:   255569273,
		files: []string{
			"libonnxruntime.so." + runtimeVersion,
			"libonnxruntime_providers_shared.so",
			"libonnxruntime_providers_cuda.so",
		},
	},
	"windows/amd64": {
		tag:    "win_amd64",
		sha256: "2bb1e9373baba88f6415257f5b6a589d23e23c16004f7d89adf4344eada5749e",
		size:   168098228,
		files:  []string{"onnxruntime.dll", "onnxruntime_providers_shared.dll", "onnxruntime_providers_cuda.dll"},
	},
}

func (c cache) cudaFolder() string {
	return filepath.Join(string(c), "onnxruntime-gpu-"+runtimeVersion)
}

// cudaLibrary is empty until the CUDA build has been fetched.
func (c cache) cudaLibrary() string {
	_, files := membersAt("", cudaBuilds[thisPlatform].files, c.cudaFolder())
	if len(files) == 0 || !exists(files[len(files)-1]+checksumSuffix) {
		return ""
	}
	return files[0]
}

func (c cache) fetchCUDA(ctx context.Context, progress Progress) error {
	build, supported := cudaBuilds[thisPlatform]
	if !supported {
		return fmt.Errorf("there is no pinned CUDA build of ONNX Runtime for %s; name one with --runtime", thisPlatform)
	}
	members, files := membersAt("onnxruntime/capi/", build.files, c.cudaFolder())
	if intact(files...) {
		return nil
	}
	wheel := fetch.File{
		Name:   "onnxruntime_gpu-" + runtimeVersion + "-cp312-cp312-" + build.tag + ".whl",
		Size:   build.size,
		SHA256: build.sha256,
	}
	err := os.MkdirAll(c.cudaFolder(), 0o755)
	if err == nil {
		err = fetch.FromPip(ctx, "onnxruntime-gpu=="+runtimeVersion, build.tag, wheel, members, progress)
	}
	if err != nil {
		return fmt.Errorf("cannot fetch the CUDA build of ONNX Runtime: %w; or name one with --runtime", err)
	}
	return recordChecksums(files...)
}
