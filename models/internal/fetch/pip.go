package fetch

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// FromPip saves members of a wheel, each at its path. The user's own pip fetches it, so its index and proxy
// settings apply; nothing of the package is installed or run.
func FromPip(
	ctx context.Context, spec, platform string, wheel File, members map[string]string, progress Progress,
) error {
	pip, err := exec.LookPath("pip3")
	if err != nil {
		return errors.New("pip3 is not on the PATH")
	}
	scratch, err := os.MkdirTemp("", "darn-pip-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	progress(wheel.Name, 0, 0)
	download := exec.CommandContext(ctx, pip, "download", spec,
		"--quiet", "--no-deps", "--only-binary=:all:", "--python-version=3.12", "--platform="+platform)
	download.Dir = scratch
	if output, err := download.CombinedOutput(); err != nil {
		first, _, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n"))
		return fmt.Errorf("'pip3 download %s' failed (%w: %s)", spec, err, first)
	}
	path := filepath.Join(scratch, wheel.Name)
	if err := wheel.Verify(path); err != nil {
		return err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	for name, path := range members {
		member, err := archive.Open(name)
		if err != nil {
			return err
		}
		if err := errors.Join(atomic.WriteFile(path, member), member.Close()); err != nil {
			return err
		}
	}
	return nil
}
