package models

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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

func (c cache) checkpoint() string {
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
func seal(path string) error {
	sum, err := checksum(path)
	if err != nil {
		return err
	}
	return atomic.WriteFile(path+sealSuffix, strings.NewReader(sum))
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
