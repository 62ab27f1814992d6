package toolchain

import (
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
