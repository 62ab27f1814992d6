package settings

import (
	"fmt"
	"io/fs"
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
	type wanted struct {
		key, name  string
		extensions []string // of the files to take from a folder; nil for all
	}
	all := []wanted{{"fixer", p.Fixer, nil}, {"tests.examples", p.Tests.Examples, []string{".in", ".out", ".ans"}}}
	if filepath.Base(p.C.Compiler) != p.C.Compiler {
		all = append(all, wanted{"c.compiler", p.C.Compiler, nil})
	}
	if isFile(filepath.Join(p.path(p.PatchModel), "config.json")) {
		all = append(all, wanted{"patch_model", p.PatchModel, nil})
	}
	for i, flag := range p.C.Flags {
		for _, option := range []string{"-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"} {
			if flag == option && i+1 < len(p.C.Flags) {
				flag += p.C.Flags[i+1]
			}
			if name, ok := strings.CutPrefix(flag, option); ok && exists(p.path(name)) { // a header may be on the compiler's own path
				all = append(all, wanted{"c.flags", name, []string{".h"}})
			}
		}
	}
	for _, w := range all {
		if w.name == "" || filepath.IsAbs(w.name) {
			continue
		}
		if !filepath.IsLocal(w.name) {
			return nil, fmt.Errorf("%s: %s names %s, which is outside this file's folder; move it inside", path, w.key, w.name)
		}
		root := filepath.ToSlash(filepath.Clean(w.name))
		err := fs.WalkDir(os.DirFS(p.folder), root, func(name string, _ fs.DirEntry, err error) error {
			if isFile(p.path(name)) && (name == root || w.extensions == nil || slices.Contains(w.extensions, filepath.Ext(name))) {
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
