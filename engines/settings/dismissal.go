package settings

import (
	"errors"
	"path/filepath"
	"slices"
)

var dismissalStore = store[dismissalList]{"dismissed.json", 1}

type dismissalList struct {
	Version int                    `json:"version"`
	Files   map[string][]Dismissal `json:"files"` // by absolute path
}

// Dismissal silences one check in a file. It holds no line number, so that it survives edits elsewhere.
type Dismissal struct {
	Code     string `json:"code"`
	Function string `json:"function,omitzero"`
	// Line is the line's tokens, with a space between them. If it is empty, the whole file is meant.
	Line string `json:"line,omitzero"`
}

// fileKey is the same however the file is reached, and whether or not it has been written yet.
func fileKey(path string) string {
	if real, err := resolve(path); err == nil {
		return real
	}
	if folder, err := resolve(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// Dismissed returns a file's dismissals.
func Dismissed(path string) ([]Dismissal, error) {
	if path == "" {
		return nil, nil
	}
	list, err := dismissalStore.read()
	return list.Files[fileKey(path)], err
}

// Dismiss adds to a file's dismissals.
func Dismiss(path string, d Dismissal) error {
	if path == "" {
		return errors.New("save the file first, since a dismissal is kept by its name")
	}
	return changeDismissals(path, func(old []Dismissal) []Dismissal {
		return append(slices.DeleteFunc(old, func(other Dismissal) bool { return other == d }), d)
	})
}

// Restore forgets a file's dismissals, and returns how many there were.
func Restore(path string) (count int, err error) {
	err = changeDismissals(path, func(old []Dismissal) []Dismissal {
		count = len(old)
		return nil
	})
	return count, err
}

func changeDismissals(path string, change func([]Dismissal) []Dismissal) error {
	key := fileKey(path)
	_, err := dismissalStore.update(func(list *dismissalList) {
		list.Version = dismissalStore.version
		if list.Files == nil {
			list.Files = map[string][]Dismissal{}
		}
		list.Files[key] = change(list.Files[key])
		if len(list.Files[key]) == 0 {
			delete(list.Files, key)
		}
	})
	return err
}
