// Package bundle gathers files into one archive with a manifest, and checks an unpacked one against it.
// It does not know which files darn needs.
package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Bundle is a folder that is yet to be written.
type Bundle struct {
	About
	members []member
	taken   map[string]string // each file and folder so far, by its name in lower case; a folder's ends in "/"
}

type member struct {
	name string // in the bundle
	from fs.FS
	path string
	mode fs.FileMode
}

// Add puts a file, or a folder with all that is in it, at name. A link to a file is followed.
func (b *Bundle) Add(name string, from fs.FS, root string) error {
	return fs.WalkDir(from, root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		below := file
		if root != "." {
			below = strings.TrimPrefix(file, root)
		}
		m := member{path.Join(name, below), from, file, 0o644}
		info, err := fs.Stat(from, file)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not an ordinary file, so it cannot go in a bundle", m.name)
		}
		if info.Mode()&0o100 != 0 {
			m.mode = 0o755
		}
		return b.add(m)
	})
}

// AddPath is Add for a path on this machine.
func (b *Bundle) AddPath(name, file string) error {
	file, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	return b.Add(name, os.DirFS(filepath.Dir(file)), filepath.Base(file))
}

// AddProgram adds a file that is to be run, whatever its mode here: Windows and downloads both lose that.
func (b *Bundle) AddProgram(name, file string) error {
	return b.add(member{name, os.DirFS(filepath.Dir(file)), filepath.Base(file), 0o755})
}

// add refuses names that differ only in case, which Windows and macOS would unpack into one file.
func (b *Bundle) add(m member) error {
	if b.taken == nil {
		b.taken = map[string]string{manifestFile: manifestFile}
	}
	for name, kind := m.name, ""; name != "."; name, kind = path.Dir(name), "/" {
		if other, ok := b.taken[strings.ToLower(name)]; ok && (kind == "" || other != name+kind) {
			return fmt.Errorf("%s would take the place of the bundle's %s; rename it", m.name, other)
		}
		b.taken[strings.ToLower(name)] = name + kind
	}
	b.members = append(b.members, m)
	return nil
}
