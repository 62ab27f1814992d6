// Package class goes through a class's submissions, and writes what it found as a web page and as a table.
// A submission is someone else's work, so only its source files are read, and they are compiled in a copy.
// It does not know how a finding is made, or what the policy withholds.
package class

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

const maxFiles = 500 // in one submission

// Submission is a folder, or a lone source file.
type Submission struct {
	Name    string
	root    string // the class's folder
	files   []file
	support []string // files that it may include, and that are not reported on
}

type file struct {
	path    string // from the class's folder
	trouble error  // why it is not to be read
}

var errLink = errors.New("it is a symbolic link, which is not followed")

// Submissions lists those in a folder, by name.
func Submissions(folder string) (all []Submission, err error) {
	entries, err := os.ReadDir(folder)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: cannot read it as a folder of submissions (%w)", folder, cause.Err)
	}
	var headers []string
	sources := false
	for _, entry := range entries {
		s := Submission{Name: entry.Name(), root: folder}
		mayHoldWork := entry.IsDir() || entry.Type() == fs.ModeSymlink || misfiled(s.Name) != nil
		switch {
		case ignored(entry):
		case entry.Type().IsRegular() && included(s.Name): // the course's own, for lone files
			headers = append(headers, s.Name)
		case mayHoldWork || syntax.ForPath(s.Name) != nil:
			s.gather()
			if len(s.files) == 0 {
				s.files = []file{{s.Name, errors.New("it has no C, C++, Python or Java file")}}
			}
			sources = sources || slices.ContainsFunc(s.files, func(f file) bool { return f.trouble == nil })
			all = append(all, s)
		}
	}
	if !sources {
		return nil, fmt.Errorf("%s has no C, C++, Python or Java file; "+
			"unpack the submissions into it, a folder or a file for each", folder)
	}
	for i, s := range all {
		if s.files[0].path == s.Name {
			all[i].support = headers
		}
	}
	return all, nil
}

// gather lists the submission's files. An error on the way becomes a file's trouble, so the walk never fails.
func (s *Submission) gather() {
	_ = filepath.WalkDir(filepath.Join(s.root, s.Name), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(s.root, path)
		source := syntax.ForPath(name) != nil
		cause, _ := errors.AsType[*fs.PathError](err)
		switch {
		case len(s.files)+len(s.support) >= maxFiles:
			tooMany := fmt.Errorf("it has over %d files, and the rest were left out", maxFiles)
			s.files = append(s.files, file{s.Name, tooMany})
			return fs.SkipAll
		case cause != nil:
			s.files = append(s.files, file{name, fmt.Errorf("cannot read it (%w)", cause.Err)})
		case entry.IsDir() && (ignored(entry) || isEnvironment(path)):
			return fs.SkipDir
		case entry.IsDir() || ignored(entry):
		case entry.Type() == fs.ModeSymlink && (source || filepath.Ext(name) == ""):
			s.files = append(s.files, file{name, errLink})
		case source:
			s.files = append(s.files, file{name, nil})
		case misfiled(name) != nil:
			s.files = append(s.files, file{name, misfiled(name)})
		case entry.Type().IsRegular() && included(name):
			s.support = append(s.support, name)
		}
		return nil
	})
}

// ignored is true of what tools leave behind.
func ignored(entry fs.DirEntry) bool {
	leftovers := []string{"__MACOSX", "__pycache__", "node_modules", "CMakeFiles"}
	return strings.HasPrefix(entry.Name(), ".") || slices.Contains(leftovers, entry.Name())
}

// isEnvironment reports whether a folder is a Python virtual environment.
func isEnvironment(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil
}

func included(name string) bool { return endsIn(name, ".h", ".hpp", ".hh", ".hxx", ".inc", ".def") }

// misfiled says why a file that probably holds a student's work cannot be read, so that nobody drops out unnoticed.
func misfiled(name string) error {
	switch stem := strings.TrimSuffix(name, filepath.Ext(name)); {
	case endsIn(name, ".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"):
		return errors.New("it is an archive; unpack it into a folder")
	case endsIn(name, ".txt") && syntax.ForPath(stem) != nil:
		return fmt.Errorf("it was saved as text; rename it to %s", filepath.Base(stem))
	}
	return nil
}

func endsIn(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}
