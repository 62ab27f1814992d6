package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"darn/models/internal/fetch"
)

const (
	runtimeVersion = "1.31.1"
	// runtimeVariable names a library to use in place of the pinned one.
	runtimeVariable = "DARN_RUNTIME"
	runtimeRemedy   = "set " + runtimeVariable + " to the library of ONNX Runtime " + runtimeVersion + " or later"
	thisPlatform    = runtime.GOOS + "/" + runtime.GOARCH
)

var runtimeTarball = fetch.File{
	Name:   "onnxruntime-node-" + runtimeVersion + ".tgz",
	Size:   115391311,
	SHA256: "d7a3de2b1bba92614abc74af909cc0ba4f4dd5347735418794edeb58cfef2d22",
}

// runtimeBuilds says where the tarball holds each platform's files. The first is the library, which needs the rest.
var runtimeBuilds = map[string]struct {
	folder string
	files  []string
}{
	"linux/amd64":   {"linux/x64", []string{"libonnxruntime.so.1"}},
	"linux/arm64":   {"linux/arm64", []string{"libonnxruntime.so.1"}},
	"darwin/arm64":  {"darwin/arm64", []string{"libonnxruntime.1.dylib"}},
	"windows/amd64": {"win32/x64", []string{"onnxruntime.dll", "DirectML.dll", "dxcompiler.dll"}},
	"windows/arm64": {"win32/arm64", []string{"onnxruntime.dll", "DirectML.dll", "dxcompiler.dll"}},
}

func (c cache) runtimeFolder(platform string) string {
	folder := filepath.Join(string(c), "onnxruntime-"+runtimeVersion)
	if platform != thisPlatform {
		folder += "-" + strings.ReplaceAll(platform, "/", "-")
	}
	return folder
}

// library returns where ONNX Runtime is or will be, and whether darn is the one to put it there.
// The user's choice comes first, then a copy beside the binary, then the cache.
func (o Options) library(c cache) (file string, managed bool) {
	if chosen := cmp.Or(o.Runtime, os.Getenv(runtimeVariable)); chosen != "" {
		return chosen, false
	}
	if o.Device == cuda && c.cudaLibrary() != "" {
		return c.cudaLibrary(), true
	}
	name := append(runtimeBuilds[thisPlatform].files, "libonnxruntime")[0]
	if bundled := besideBinary(name); exists(bundled) {
		return bundled, false
	}
	return filepath.Join(c.runtimeFolder(thisPlatform), name), true
}

func (o Options) installRuntime(ctx context.Context, c cache, progress Progress) error {
	if o.Device == cuda && cmp.Or(o.Runtime, os.Getenv(runtimeVariable)) == "" {
		if err := c.fetchCUDA(ctx, progress); err != nil {
			return err
		}
	}
	file, managed := o.library(c)
	if managed {
		_, err := c.fetchRuntime(ctx, thisPlatform, progress)
		return err
	}
	if !exists(file) {
		return fmt.Errorf("%s does not exist; %s, or unset it", file, runtimeRemedy)
	}
	return nil
}

// fetchRuntime returns the cache's files of a platform's runtime.
func (c cache) fetchRuntime(ctx context.Context, platform string, progress Progress) (files []string, err error) {
	build, supported := runtimeBuilds[platform]
	if !supported {
		return nil, fmt.Errorf("there is no pinned ONNX Runtime for %s; %s", platform, runtimeRemedy)
	}
	members, files := membersAt("package/bin/napi-v6/"+build.folder+"/", build.files, c.runtimeFolder(platform))
	if intact(files...) {
		return files, nil
	}
	if err := os.MkdirAll(c.runtimeFolder(platform), 0o755); err != nil {
		return nil, err
	}
	err = fetch.FromNPM(ctx, "onnxruntime-node@"+runtimeVersion, runtimeTarball, members, progress)
	if errors.Is(err, fetch.ErrNoNPM) {
		return nil, fmt.Errorf("cannot fetch ONNX Runtime: %w; install Node.js, or %s", err, runtimeRemedy)
	}
	if err != nil {
		return nil, err
	}
	return files, recordChecksums(files...)
}

// membersAt maps the named members of an archive's folder to paths in a local folder, and lists those paths.
func membersAt(archived string, names []string, folder string) (members map[string]string, files []string) {
	members = map[string]string{}
	for _, name := range names {
		file := filepath.Join(folder, name)
		members[archived+name] = file
		files = append(files, file)
	}
	return members, files
}
