// Package scope says which files and lines a check covers: those of a folder that git would not ignore, and those that
// differ from a revision. It does not know how a file is checked.
package scope

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// Sources lists the files in and under a folder that darn reads, in order. It leaves out what is ignored, hidden
// folders, virtual environments and links. The excluded patterns are as in a .gitignore in the working directory.
func Sources(folder string, excluded []string) ([]string, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	working, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := walker{excluded: parseRules(working, strings.Join(excluded, "\n"))}
	err = w.walk(folder, absolute, rulesAbove(absolute))
	return w.found, err
}

type walker struct {
	excluded rules
	found    []string
}

func (w *walker) walk(folder, absolute string, ignored rules) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	ignored = slices.Concat(ignored, readRules(absolute, ".gitignore"))
	for _, entry := range entries {
		path, full := filepath.Join(folder, entry.Name()), filepath.Join(absolute, entry.Name())
		switch {
		case ignored.match(full, entry.IsDir()) || w.excluded.match(full, entry.IsDir()):
		case entry.IsDir() && !isToolsOwn(full):
			if err := w.walk(path, full, ignored); err != nil {
				return err
			}
		case entry.Type().IsRegular() && syntax.ForPath(path) != nil:
			w.found = append(w.found, path)
		}
	}
	return nil
}

// isToolsOwn reports whether a folder holds what a tool fetched or wrote, and no code of the user's.
func isToolsOwn(folder string) bool {
	name := filepath.Base(folder)
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "CMakeFiles" ||
		exists(filepath.Join(folder, "pyvenv.cfg"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// rulesAbove returns what a folder's repository ignores from further up. Outside a repository, only the folders up to
// the working directory count.
func rulesAbove(folder string) rules {
	var all, nearby rules
	working, _ := os.Getwd() // with none, no folder is it
	for ; !exists(filepath.Join(folder, ".git")); folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			return nearby
		}
		all = slices.Concat(readRules(filepath.Dir(folder), ".gitignore"), all)
		if filepath.Dir(folder) == working {
			nearby = all
		}
	}
	return slices.Concat(readRules(folder, ".git/info/exclude"), all)
}
