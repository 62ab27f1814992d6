package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"darn/engines"
)

// readSource stops just past the size limit, which is enough for the engine to refuse the file.
func readSource(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("it is not an ordinary file; name the source files themselves")
	}
	file, err := os.Open(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("cannot read it (%w); check its name and permissions", cause.Err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, engines.MaxBytes+1))
	return string(text), err
}

// replaceSource writes all of the new text or none, through any symbolic link, and keeps the file's mode.
func replaceSource(path, old, fresh string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if now, err := readSource(target); err != nil || now != old {
		return errors.New("it changed while darn was working, so it was left alone; run darn again")
	}
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only, so it was left alone; make it writable, or drop --write to see the fix")
	}
	if err := atomic.WriteFile(target, strings.NewReader(fresh)); err != nil {
		return fmt.Errorf("it was left as it was, since the fix could not be written (%w)", err)
	}
	return nil
}
