package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// store is a JSON file in the user's configuration folder, whose "version" names its format.
type store[T any] struct {
	name    string
	version int
}

func (s store[T]) path() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "darn", s.name), err
}

// read returns the zero value if nothing has been stored, or if there is no folder to store it in.
func (s store[T]) read() (value T, err error) {
	path, homeless := s.path()
	text, err := readText(path)
	if homeless != nil || errors.Is(err, fs.ErrNotExist) {
		return value, nil
	}
	head := struct{ Version int }{s.version}
	if err == nil {
		err = json.Unmarshal([]byte(text), &head)
	}
	if err == nil && head.Version != s.version {
		err = fmt.Errorf("it is of version %d, which needs a later darn", head.Version)
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w; mend or delete it", path, err)
	}
	return value, nil
}

// update changes the file under a lock, since each editor window has its own darn, and returns its path.
// A file that cannot be read is left as it is.
func (s store[T]) update(change func(*T)) (string, error) {
	path, err := s.path()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	value, err := s.read()
	if err != nil {
		return "", err
	}
	change(&value)
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return "", err
	}
	return path, atomic.WriteFile(path, bytes.NewReader(append(data, '\n')))
}
