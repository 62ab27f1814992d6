package syntax

import (
	"os"
	"path/filepath"
	"strings"
)

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Reads reports whether a file can be part of one of the language's programs.
func (l *Language) Reads(path string) bool { return ForPath(path) == l || sharerOf(path) == l }

// IsShared reports whether two languages have files with a path's extension, as C and C++ have with ".h".
func IsShared(path string) bool { return sharerOf(path) != nil }

// sharerOf returns the language whose headers may have a path's extension although it is another's, or nil.
func sharerOf(path string) *Language {
	extension := extensionOf(path)
	return find(func(l *Language) bool { return extension != "" && l.grammar.SharedHeader == extension })
}

// ForFile is as ForPath, but gives a shared header the language of its code, or else of most sources near it.
func ForFile(path, text string) *Language {
	owner, sharer := ForPath(path), sharerOf(path)
	if sharer == nil {
		return owner
	}
	// A header that asks which language it is in is written for both.
	if sharer.grammar.Telltale.MatchString(text) && !strings.Contains(text, "__cplusplus") {
		return sharer
	}
	for _, near := range []string{".", "../src", "../../src"} {
		users := usersIn(filepath.Join(filepath.Dir(path), near), path)
		if users[sharer] > users[owner] {
			return sharer
		}
		if users[owner] > 0 {
			break
		}
	}
	return owner
}

// usersIn counts a folder's sources by language: those with a header's stem if there are any, or else all.
func usersIn(folder, header string) map[*Language]int {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	entries, _ := os.ReadDir(folder) // a folder that is not there has no files
	all, namesakes := map[*Language]int{}, map[*Language]int{}
	for _, entry := range entries {
		language := ForPath(entry.Name())
		if language == nil || !language.Reads(header) || IsShared(entry.Name()) {
			continue
		}
		all[language]++
		if stem(entry.Name()) == stem(header) {
			namesakes[language]++
		}
	}
	if len(namesakes) > 0 {
		return namesakes
	}
	return all
}
