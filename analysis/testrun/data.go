package testrun

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

const (
	maxDataFiles = 200
	maxDataBytes = 16 << 20
)

// dataFiles are the files that a run finds in its working directory. Each name leads to the user's own file.
type dataFiles map[string]string

var fileName = regexp.MustCompile(`[\pL\pN_./-]*[\pL\pN_]\.\pL[\pL\pN]*`)

// namesInCode returns whatever looks like a file's name in a program's strings.
func namesInCode(sources []runner.Source) (names []string) {
	for _, source := range sources {
		for _, t := range source.File.Tokens {
			if t.Kind >= syntax.String {
				names = append(names, fileName.FindAllString(t.Text, maxDataFiles)...)
			}
		}
	}
	return names
}

// addNamed adds each of the names that is a file in one of the folders. Source files are left to the compiler.
func (d dataFiles) addNamed(names []string, folders ...string) {
	for _, name := range names {
		name = filepath.Clean(name)
		if !filepath.IsLocal(name) || syntax.ForPath(name) != nil {
			continue
		}
		for _, folder := range folders {
			info, err := os.Stat(filepath.Join(folder, name))
			if err == nil && d[name] == "" && info.Mode().IsRegular() && info.Size() <= maxDataBytes {
				d[name] = filepath.Join(folder, name)
			}
		}
	}
}

// addFolder adds all that a folder holds.
func (d dataFiles) addFolder(folder string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s must be a folder of files that darn can read: %w", folder, err)
		}
		if entry.IsDir() {
			return nil
		}
		path := filepath.Join(folder, name)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxDataBytes {
			return fmt.Errorf("%s must be an ordinary file of at most %d MiB", path, maxDataBytes>>20)
		}
		if len(d) == maxDataFiles {
			return fmt.Errorf("%s has over %d files", folder, maxDataFiles)
		}
		d[filepath.FromSlash(name)] = path
		return nil
	})
}

// copyTo never replaces a file, so the program's own stay as they are.
func (d dataFiles) copyTo(work *os.Root) error {
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if _, err := work.Lstat(name); err == nil {
			continue
		}
		data, err := os.ReadFile(d[name])
		if err == nil {
			err = errors.Join(work.MkdirAll(filepath.Dir(name), 0o700), work.WriteFile(name, data, 0o600))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hasName reports whether one of some names is that of a file in the folder of examples.
func hasName(names []string, file string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.TrimPrefix(name, "./") == file })
}
