package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

const trustVersion = 1

// trustList is trusted.json, in the user's configuration folder.
type trustList struct {
	Version int      `json:"version"`
	Folders []string `json:"folders"`
}

// Trust lets the projects in or under a folder choose the compiler and its flags, from now on.
// It returns the file that records this.
func Trust(folder string) (string, error) {
	folder, err := resolve(folder)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", folder)
	}
	path, err := trustPath()
	if err != nil {
		return "", err
	}
	list, err := readTrust(path)
	if err != nil || slices.Contains(list.Folders, folder) {
		return path, err
	}
	list.Folders = append(list.Folders, folder)
	data, err := json.MarshalIndent(list, "", "  ")
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return "", err
	}
	return path, atomic.WriteFile(path, bytes.NewReader(append(data, '\n')))
}

func trusted(folder string) (bool, error) {
	path, err := trustPath()
	if err != nil {
		return false, nil //nolint:nilerr // with no configuration folder, nothing has been trusted
	}
	list, err := readTrust(path)
	if err != nil {
		return false, err
	}
	folder, err = resolve(folder)
	return slices.ContainsFunc(list.Folders, func(root string) bool {
		relative, err := filepath.Rel(root, folder)
		return err == nil && filepath.IsLocal(relative)
	}), err
}

func trustPath() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "darn", "trusted.json"), err
}

func readTrust(path string) (trustList, error) {
	list := trustList{Version: trustVersion}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return list, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err == nil && list.Version != trustVersion {
		err = fmt.Errorf("it is of version %d, which needs a later darn", list.Version)
	}
	if err != nil {
		return list, fmt.Errorf("%s: %w; mend or delete it", path, err)
	}
	return list, nil
}

func resolve(folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(folder)
}
