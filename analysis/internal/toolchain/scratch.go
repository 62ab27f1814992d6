package toolchain

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// NewScratch makes a folder for the files that a compiler is given.
func NewScratch() (string, error) {
	temporary, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(temporary, "darn-")
	return scratch, ScratchTrouble(err)
}

// ScratchTrouble explains a failure to write a scratch file.
func ScratchTrouble(err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write scratch files in %s (%w); "+
		"make room there, or set TMPDIR (TMP on Windows) to another folder", os.TempDir(), err)
}
