package syntax

import (
	"darn/analysis/internal/languages"
	"darn/analysis/internal/syntax"
)

// Three of the languages have variables. Named and ForPath find any of them.
var (
	C      = Named("c")
	Python = Named("python")
	Java   = Named("java")
)

// Names returns the name of every language.
func Names() (all []string) {
	for _, l := range languages.All {
		all = append(all, l.Syntax.Name)
	}
	return all
}

// Named returns the language of that name, or nil.
func Named(name string) *Language {
	return find(func(l *Language) bool { return l.Name == name })
}

// ForPath returns the language that a file's extension names, or nil.
func ForPath(path string) *Language {
	return find(func(l *Language) bool { return syntax.Claims(l, path) })
}

func find(match func(*Language) bool) *Language {
	for _, l := range languages.All {
		if match(l.Syntax) {
			return l.Syntax
		}
	}
	return nil
}

// Extensions returns the file extensions of every language, without their dots.
func Extensions() (all []string) {
	for _, l := range languages.All {
		for _, extension := range syntax.Extensions(l.Syntax) {
			all = append(all, extension[1:])
		}
	}
	return all
}
