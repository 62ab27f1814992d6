package syntax

import (
	"os"
	"path/filepath"
	"slices"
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

// ForFile is as ForPath, except that it gives a shared header the language of its code, or else of the files near it.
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
		if slices.Contains(users, owner) {
			return owner
		}
		if slices.Contains(users, sharer) {
			return sharer
		}
	}
	return owner
}

// usersIn returns the languages of a folder's files: of those with a header's stem if there are any, or else of all.
func usersIn(folder, header string) []*Language {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	entries, _ := os.ReadDir(folder) // a folder that is not there has no files
	var all, namesakes []*Language
	for _, entry := range entries {
		language := ForPath(entry.Name())
		if language == nil || !language.Reads(header) || IsShared(entry.Name()) {
			continue
		}
		all = append(all, language)
		if stem(entry.Name()) == stem(header) {
			namesakes = append(namesakes, language)
		}
	}
	if namesakes != nil {
		return namesakes
	}
	return all
}
