package fetch

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// ErrNoNPM says that there is no client to fetch a package with.
var ErrNoNPM = errors.New("npm is not on the PATH")

// FromNPM saves members of a package, each at its path. The user's own npm fetches the tarball, so its registry
// and proxy settings apply; nothing of the package is installed or run.
func FromNPM(ctx context.Context, spec string, tarball File, members map[string]string, progress Progress) error {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return ErrNoNPM
	}
	scratch, err := os.MkdirTemp("", "darn-npm-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	progress(tarball.Name, 0, 0)
	pack := exec.CommandContext(ctx, npm, "pack", spec,
		"--ignore-scripts", "--loglevel=error", "--fetch-retries=0", "--prefer-offline")
	pack.Dir = scratch // away from any project's .npmrc
	if output, err := pack.CombinedOutput(); err != nil {
		first, _, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n"))
		return fmt.Errorf("'npm pack %s' failed (%w: %s); check the network and run 'darn setup'", spec, err, first)
	}
	archive := filepath.Join(scratch, tarball.Name)
	if err := tarball.Verify(archive); err != nil {
		return fmt.Errorf("%w; run 'npm cache verify', then 'darn setup'", err)
	}
	for member, path := range members {
		if err := extract(archive, member, path, progress); err != nil {
			return err
		}
	}
	return nil
}

func extract(archive, member, path string, progress Progress) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if err == io.EOF {
			return fmt.Errorf("%s has no %s", filepath.Base(archive), member)
		}
		if err != nil {
			return err
		}
		if header.Name == member {
			defer progress(filepath.Base(path), header.Size, header.Size)
			return atomic.WriteFile(path, entries)
		}
	}
}
