package settings

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Course checks a darn.toml, and returns the files that must go with it, relative to its folder: its fixer, its
// examples, a compiler or checkpoint of its own, and the headers that its flags name. An absolute path belongs to
// the machine, and is left out.
func Course(path string) (files []string, err error) {
	p, err := readProject(path)
	if err != nil {
		return nil, err
	}
	for _, w := range p.namedPaths() {
		if w.name == "" || filepath.IsAbs(w.name) {
			continue
		}
		if !filepath.IsLocal(w.name) {
			return nil, fmt.Errorf("%s: %s names %s, which is outside this file's folder; move it inside",
				path, w.key, w.name)
		}
		root := filepath.ToSlash(filepath.Clean(w.name))
		err := fs.WalkDir(os.DirFS(p.folder), root, func(name string, _ fs.DirEntry, err error) error {
			wanted := name == root || w.extensions == nil || slices.Contains(w.extensions, filepath.Ext(name))
			if wanted && isFile(p.path(name)) && !p.isSolution(name) {
				files = append(files, filepath.FromSlash(name))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", path, w.key, err)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// isSolution reports whether a file is in the folder of solutions, and is no part of an example.
func (p *project) isSolution(name string) bool {
	relative, err := filepath.Rel(p.path(p.Tests.Solutions), p.path(name))
	isInside := p.Tests.Solutions != "" && err == nil && filepath.IsLocal(relative)
	return isInside && p.path(p.Tests.Solutions) != p.folder && p.path(p.Tests.Solutions) != p.path(p.Tests.Examples)
}

// namedPath is a file or a folder that a key of darn.toml names.
type namedPath struct {
	key, name  string
	extensions []string // of the files to take from a folder; nil for all
}

func (p *project) namedPaths() []namedPath {
	all := []namedPath{{"fixer", p.Fixer, nil}, {"tests.examples", p.Tests.Examples, []string{".in", ".out", ".ans"}}}
	if p.hasLocalPatchModel() {
		all = append(all, namedPath{"patch_model", p.PatchModel, nil})
	}
	for _, table := range slices.Sorted(maps.Keys(languages)) {
		l := languages[table]
		choice := l.choiceIn(p)
		if filepath.Base(choice.Compiler) != choice.Compiler {
			all = append(all, namedPath{table + ".compiler", choice.Compiler, nil})
		}
		for _, name := range flagValues(choice.Flags, l.pathFlags) {
			if exists(p.path(name)) { // otherwise it may be on the compiler's own path
				all = append(all, namedPath{table + ".flags", name, l.headers})
			}
		}
	}
	return all
}

// flagValues returns the values of some options, whether they are joined to the option or follow it.
func flagValues(flags, options []string) (values []string) {
	for i, flag := range flags {
		for _, option := range options {
			if flag == option && i+1 < len(flags) {
				flag += flags[i+1]
			}
			if value, ok := strings.CutPrefix(flag, option); ok {
				values = append(values, value)
			}
		}
	}
	return values
}
