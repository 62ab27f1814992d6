package models

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"darn/models/internal/llama"
)

// graphVersion changes whenever the same checkpoint would give another graph.
const graphVersion = 1

// cache is the folder that holds the runtime and the backbone. All of it can be fetched or built again.
type cache string

func openCache() (cache, error) {
	if chosen := os.Getenv("DARN_CACHE"); chosen != "" {
		folder, err := filepath.Abs(chosen)
		return cache(folder), err
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for the model (%w); set DARN_CACHE to one", err)
	}
	return cache(filepath.Join(folder, "darn")), nil
}

// besideBinary returns where an archive, an extension or a bundle would carry a file.
func besideBinary(name string) string {
	binary, err := os.Executable()
	if err == nil {
		binary, err = filepath.EvalSymlinks(binary)
	}
	if err != nil {
		return ""
	}
	return filepath.Join(filepath.Dir(binary), name)
}

// lock keeps other processes from changing the cache.
func (c cache) lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(filepath.Join(string(c), "lock"))
	if err = os.MkdirAll(string(c), 0o755); err == nil {
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to the cache (%w); set DARN_CACHE to a folder that you can write to", err)
	}
	return func() { _ = lock.Close() }, nil // the lock ends with the process in any case
}

func (c cache) checkpoint() string {
	if carried := besideBinary(carriedFolder); exists(filepath.Join(carried, llama.WeightsFile)) {
		return carried
	}
	return filepath.Join(string(c), fmt.Sprintf("%s-%.8s", backbone.name, backbone.revision))
}

func (c cache) graphs() string {
	return filepath.Join(c.checkpoint(), fmt.Sprintf("graphs%d-layer%d", graphVersion, backbone.stateLayer))
}

// body is sealed last of all, so its seal says that set-up finished.
func (c cache) body() string { return filepath.Join(c.graphs(), llama.BodyFile) }

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

const sealSuffix = ".sha256"

// seal records the checksum of a file that darn made itself, so that set-up can tell later damage.
func seal(paths ...string) error {
	for _, path := range paths {
		sum, err := checksum(path)
		if err == nil {
			err = atomic.WriteFile(path+sealSuffix, strings.NewReader(sum))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func intact(path string) bool {
	sealed, err := os.ReadFile(path + sealSuffix)
	if err != nil {
		return false
	}
	sum, err := checksum(path)
	return err == nil && sum == string(sealed)
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}
