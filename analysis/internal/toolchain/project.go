package toolchain

import (
	"io"
	"os"
	"path/filepath"
)

// BuildRoot finds the nearest folder at or above a file's that has one of the build files, or returns "".
// It looks no further than the top of a repository or the user's home, where a stray one would claim everything.
func BuildRoot(path string, names ...string) (root, name string) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", ""
	}
	home, _ := os.UserHomeDir()
	for folder := filepath.Dir(path); folder != home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, name := range names {
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
				return folder, name
			}
		}
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			break
		}
	}
	return "", ""
}

// TopOfBuild returns the outermost folder of a build that has one of its files in a folder.
func TopOfBuild(root string, names ...string) string {
	for {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			return root
		}
		above, _ := BuildRoot(root, names...)
		if above == "" {
			return root
		}
		root = above
	}
}

// ReadStart returns the first MiB of an ordinary file, or "".
func ReadStart(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	return string(text)
}

// CacheFolder returns a folder in darn's cache, beside the model's. It may not exist yet.
func CacheFolder(name string) (string, error) {
	cache := os.Getenv("DARN_CACHE")
	if cache == "" {
		own, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		cache = filepath.Join(own, "darn")
	}
	return filepath.Abs(filepath.Join(cache, name))
}
