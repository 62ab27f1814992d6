// Package solutions reads a folder of programs that are believed right. It does not know whether they are.
package solutions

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

const (
	maxSolutions = 1000
	maxEntries   = 100_000
	maxBytes     = 256 << 10
)

// Solution is one program.
type Solution struct {
	Path string
	File *syntax.File
}

// Read returns the distinct programs in or under a folder that could take the place of the one at a path. That program
// and its copies are left out, since it cannot vouch for itself. Those that have its name come first.
func Read(folder, path string, program *syntax.File) (all []Solution, err error) {
	paths, err := list(folder, filepath.Base(path), program.Language)
	if err != nil {
		return nil, err
	}
	own, _ := os.Stat(path) // an editor's file may be gone
	seen := map[string]bool{key(program): true}
	for _, other := range paths[:min(len(paths), maxSolutions)] {
		info, err := os.Stat(other)
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes || os.SameFile(own, info) {
			continue
		}
		text, err := os.ReadFile(other)
		if err != nil {
			return nil, fmt.Errorf("cannot read a solution: %w", err)
		}
		file, err := program.Language.Parse(string(text))
		if err == nil && isNamedAfter(path, program) && isNamedAfter(other, file) {
			file, err = renamed(file, stem(other), stem(path))
		}
		if err == nil && len(file.Tokens) > 0 && !seen[key(file)] {
			seen[key(file)] = true
			all = append(all, Solution{other, file})
		}
	}
	return all, nil
}

// list finds a language's files. Where an inner folder has one of the wanted name, its others are other exercises.
func list(folder, wanted string, language *syntax.Language) ([]string, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, folderError{folder, err}
	}
	var named, others []string
	entries := 0
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil:
			return err
		case entries > maxEntries:
			return fmt.Errorf("it has over %d files; name a folder that holds only the solutions", maxEntries)
		case name != "." && (strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "__")):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir() || !language.Reads(name):
		case entry.Name() == wanted:
			named = append(named, filepath.Join(folder, name))
		case isHeader(name) == isHeader(wanted):
			others = append(others, filepath.Join(folder, name))
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the solutions in %s: %w", folder, err)
	}
	hasNamed := map[string]bool{}
	for _, path := range named {
		hasNamed[filepath.Dir(path)] = filepath.Dir(path) != filepath.Clean(folder)
	}
	others = slices.DeleteFunc(others, func(path string) bool { return hasNamed[filepath.Dir(path)] })
	return append(named, others...), nil
}

// isHeader keeps a header from being taken for a program.
func isHeader(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return strings.HasPrefix(extension, ".h") || extension == ".ipp" || extension == ".tpp"
}

// folderError says that the solutions' folder is missing, or is no folder.
type folderError struct {
	folder string
	cause  error
}

func (e folderError) Unwrap() error { return e.cause }

func (e folderError) Error() string {
	if errors.Is(e.cause, fs.ErrNotExist) {
		return "there is no folder of solutions called " + e.folder
	}
	return e.folder + " must be a folder that darn can read, with a file for each solution"
}

// key is the same for two programs that differ only in comments and spacing.
func key(file *syntax.File) string {
	var out strings.Builder
	for _, line := range file.Code {
		if file.Language.Offside {
			out.WriteString("\n" + file.Lines.Indent(line.Number))
		}
		out.WriteString(strings.Join(syntax.Texts(line.Tokens), " ") + " ")
	}
	return out.String()
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// isNamedAfter reports whether a file declares a public class of its own name, which no other file's name would suit.
func isNamedAfter(path string, file *syntax.File) bool {
	texts := syntax.Texts(file.Tokens)
	for i := 2; i < len(texts); i++ {
		if texts[i] == stem(path) && texts[i-1] == "class" && !file.Language.Offside {
			return true
		}
	}
	return false
}

func renamed(file *syntax.File, from, to string) (*syntax.File, error) {
	text := file.Text
	for _, t := range slices.Backward(file.Tokens) {
		if t.Kind == syntax.Name && t.Text == from {
			text = text[:t.Start] + to + text[t.End:]
		}
	}
	return file.Language.Parse(text)
}
