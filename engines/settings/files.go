package settings

import (
	"iter"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// upwards yields a file's folder and each one above it.
func upwards(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := filepath.Dir(path); yield(folder) && folder != filepath.Dir(folder); {
			folder = filepath.Dir(folder)
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readText takes UTF-8, or the UTF-16 that PowerShell writes.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	return text, err
}
