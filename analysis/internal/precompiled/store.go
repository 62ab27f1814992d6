package precompiled

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"darn/analysis/internal/process"
	"darn/analysis/internal/toolchain"
)

// The cache is held to these. Tests lower them.
var (
	maxBytes   int64 = 512 << 20
	maxHeaders       = 500
)

const (
	buildLimit = time.Minute
	// retryAfter is how long includes that failed to compile are left alone.
	retryAfter = time.Hour
)

func cacheFolder() (string, error) { return toolchain.CacheFolder("precompiled") }

// meet writes the header for some includes, and reports whether it was there already.
func (h *Headers) meet(in includes) (before bool) {
	path := h.path(in)
	if text, err := os.ReadFile(path); err == nil && string(text) == in.text() {
		return true
	}
	folder := filepath.Dir(path)
	if os.MkdirAll(folder, 0o700) == nil && os.WriteFile(path, []byte(in.text()), 0o600) == nil {
		prune(folder)
	}
	return false
}

// await precompiles a header unless that has been done. The work goes on if the context ends, as it does at each edit.
func (h *Headers) await(ctx context.Context, in includes) {
	path := h.path(in)
	if h.isSettled(path) {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		h.build(context.WithoutCancel(ctx), path)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// isSettled reports whether a header is precompiled, or has lately failed to be.
func (h *Headers) isSettled(path string) bool {
	if _, err := os.Stat(path + h.suffix); err == nil {
		return true
	}
	failure, err := os.Stat(path + ".failed")
	return err == nil && time.Since(failure.ModTime()) < retryAfter
}

// build takes a lock, so that of several darns one does the work. The result gets its name only when it is whole.
func (h *Headers) build(ctx context.Context, path string) {
	ctx, cancel := context.WithTimeout(ctx, buildLimit)
	defer cancel()
	lock := flock.New(path + ".lock")
	if locked, _ := lock.TryLockContext(ctx, 20*time.Millisecond); !locked {
		return
	}
	defer lock.Close()
	if h.isSettled(path) {
		return
	}
	folder, part := filepath.Dir(path), path+".part"
	_, built, _ := process.Command{
		Args:   slices.Concat(h.command, []string{"-w", "-x", "c++-header", path, "-o", part}),
		Dir:    folder,
		Env:    append([]string{"TMPDIR=" + folder, "TMP=" + folder}, english...),
		Limit:  buildLimit,
		Memory: 2 * toolchain.MemoryLimit,
	}.Run(ctx)
	if !built || os.Rename(part, path+h.suffix) != nil {
		_ = os.Remove(part)
		_ = os.WriteFile(path+".failed", []byte("\n"), 0o600) // without it, the next compile tries again
	}
	prune(folder)
}

// entry is a header with the files that are named after it.
type entry struct {
	files []string
	bytes int64
	used  time.Time
}

// prune removes the headers that were used longest ago, until the rest are within the bounds.
func prune(folder string) {
	files, _ := os.ReadDir(folder)
	entries := map[string]entry{}
	for _, file := range files {
		info, err := file.Info()
		if err != nil {
			continue // another darn has removed it
		}
		stem, _, _ := strings.Cut(file.Name(), ".")
		e := entries[stem]
		e.files = append(e.files, file.Name())
		e.bytes += info.Size()
		if info.ModTime().After(e.used) {
			e.used = info.ModTime()
		}
		entries[stem] = e
	}
	var total int64
	for i, e := range slices.SortedFunc(maps.Values(entries), func(a, b entry) int { return b.used.Compare(a.used) }) {
		if total+e.bytes <= maxBytes && i < maxHeaders || i == 0 {
			total += e.bytes
			continue
		}
		for _, name := range slices.Backward(e.files) { // the header goes last, since a compile can do with it alone
			_ = os.Remove(filepath.Join(folder, name)) // Windows keeps one that is in use
		}
	}
}
