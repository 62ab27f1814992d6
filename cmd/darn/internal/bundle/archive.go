package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

// folder is the one thing at the top of an archive.
const folder = "darn"

// Weights hardly shrink, so harder work would be wasted.
const effort = flate.BestSpeed

// archive is a tar or zip file being written.
type archive struct {
	create func(name string, size int64, mode fs.FileMode) (io.Writer, error)
	close  func() error
}

// Format is a kind of archive.
type Format func(io.Writer) archive

// FormatOf goes by a file's name.
func FormatOf(file string) (Format, error) {
	switch name := strings.ToLower(file); {
	case strings.HasSuffix(name, ".zip"):
		return newZip, nil
	case strings.HasSuffix(name, ".tar.gz"), strings.HasSuffix(name, ".tgz"):
		return newTar, nil
	}
	return nil, fmt.Errorf("the name %s must end in .zip or .tar.gz", file)
}

func newTar(w io.Writer) archive {
	packed, _ := gzip.NewWriterLevel(w, effort) // only a bad level fails
	t := tar.NewWriter(packed)
	return archive{func(name string, size int64, mode fs.FileMode) (io.Writer, error) {
		now := time.Now().Truncate(time.Second)
		header := &tar.Header{Name: name, Size: size, Mode: int64(mode.Perm()), ModTime: now}
		return t, t.WriteHeader(header) // which takes a name that ends in "/" as a folder's
	}, func() error { return errors.Join(t.Close(), packed.Close()) }}
}

func newZip(w io.Writer) archive {
	z := zip.NewWriter(w)
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, effort) })
	return archive{func(name string, _ int64, mode fs.FileMode) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(mode)
		return z.CreateHeader(header)
	}, z.Close}
}

// Write writes the whole archive or nothing. Anyone may read what is in it, and it names no owner.
func (b *Bundle) Write(ctx context.Context, file string, format Format) error {
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() { w.CloseWithError(cmp.Or(ctx.Err(), b.fill(format(w)))) }()
	if err := atomic.WriteFile(file, r); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return os.Chmod(file, 0o644)
}

func (b *Bundle) fill(a archive) error {
	list, made := manifest{Version: manifestVersion, About: b.About}, map[string]bool{".": true}
	// Folders have entries of their own, or the unpacker's umask would decide who may enter them.
	var makeFolder func(name string) error
	makeFolder = func(name string) error {
		if made[name] {
			return nil
		}
		made[name] = true
		above := makeFolder(path.Dir(name))
		_, err := a.create(name+"/", 0, fs.ModeDir|0o755)
		return errors.Join(above, err)
	}
	put := func(name string, content io.Reader, size int64, mode fs.FileMode) error {
		if err := makeFolder(path.Dir(path.Join(folder, name))); err != nil {
			return err
		}
		w, err := a.create(path.Join(folder, name), size, mode)
		if err == nil {
			_, err = io.Copy(w, content)
		}
		return err
	}
	for _, m := range b.members {
		sum := sha256.New()
		err := read(m.from, m.path, func(content io.Reader, size int64) error {
			return put(m.name, io.TeeReader(content, sum), size, m.mode)
		})
		if err != nil {
			return err
		}
		list.Files = append(list.Files, listed{m.name, hex.EncodeToString(sum.Sum(nil))})
	}
	text, err := json.MarshalIndent(list, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(put(manifestFile, bytes.NewReader(text), int64(len(text)), 0o644), a.close())
}

// read looks before it opens, since a pipe would keep it waiting.
func read(from fs.FS, name string, use func(content io.Reader, size int64) error) error {
	info, err := fs.Stat(from, name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", name)
	}
	file, err := from.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file, info.Size())
}
