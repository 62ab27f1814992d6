package models

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"darn/models/internal/fetch"
)

const (
	runtimeVersion = "1.31.1"
	// runtimeVariable names a library to use in place of the pinned one.
	runtimeVariable = "DARN_RUNTIME"
)

var runtimeTarball = fetch.File{
	Name:   "onnxruntime-node-" + runtimeVersion + ".tgz",
	Size:   115391311,
	SHA256: "d7a3de2b1bba92614abc74af909cc0ba4f4dd5347735418794edeb58cfef2d22",
}

// runtimeMembers says where the tarball holds each platform's library.
var runtimeMembers = map[string]string{
	"linux/amd64":   "linux/x64/libonnxruntime.so.1",
	"linux/arm64":   "linux/arm64/libonnxruntime.so.1",
	"darwin/arm64":  "darwin/arm64/libonnxruntime.1.dylib",
	"windows/amd64": "win32/x64/onnxruntime.dll",
	"windows/arm64": "win32/arm64/onnxruntime.dll",
}

const platform = runtime.GOOS + "/" + runtime.GOARCH

// library returns where ONNX Runtime is or will be, and whether darn is the one to put it there.
// The user's choice comes first, then a copy beside the binary, then the cache.
func (c cache) library() (file string, managed bool) {
	if chosen := os.Getenv(runtimeVariable); chosen != "" {
		return chosen, false
	}
	name := path.Base("libonnxruntime/" + runtimeMembers[platform])
	if binary, err := os.Executable(); err == nil && exists(filepath.Join(filepath.Dir(binary), name)) {
		return filepath.Join(filepath.Dir(binary), name), false
	}
	return filepath.Join(string(c), "onnxruntime-"+runtimeVersion, name), true
}

func (c cache) installRuntime(ctx context.Context, progress Progress) error {
	file, managed := c.library()
	member, supported := runtimeMembers[platform]
	remedy := fmt.Sprintf("set %s to the library of ONNX Runtime %s or later", runtimeVariable, runtimeVersion)
	switch {
	case !managed && !exists(file):
		return fmt.Errorf("%s does not exist; %s, or unset it", file, remedy)
	case !managed || intact(file):
		return nil
	case !supported:
		return fmt.Errorf("there is no pinned ONNX Runtime for %s; %s", platform, remedy)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	err := fetch.FromNPM(ctx, "onnxruntime-node@"+runtimeVersion, runtimeTarball, "package/bin/napi-v6/"+member, file, progress)
	if errors.Is(err, fetch.ErrNoNPM) {
		return fmt.Errorf("cannot fetch ONNX Runtime: %w; install Node.js, or %s", err, remedy)
	}
	if err != nil {
		return err
	}
	return seal(file)
}
