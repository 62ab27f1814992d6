package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// Source is one of a program's files.
type Source struct {
	Path string // absolute
	File *syntax.File
}

// Stem returns the file's name less its extension.
func (s Source) Stem() string { return strings.TrimSuffix(filepath.Base(s.Path), filepath.Ext(s.Path)) }

// Linkage says how a language's files make one program.
type Linkage struct {
	// Provides returns the names that a file defines for other files.
	Provides func(Source) []string
	// Needs returns the names that a file may take from other files.
	Needs func(Source) []string
	// Claims returns what no two files of a program may both define. If it is nil, that is what they provide.
	Claims func(Source) []string
	// ManyMains says that a file with a main can be part of another's program, which then calls it by its stem.
	ManyMains bool
}

// A folder may hold a whole course's exercises, so only so much of it is read.
const maxSiblings, maxSiblingBytes = 300, 1 << 20

// Sources returns the files of the program that a file is part of: first the one that it starts in, and then those
// that are built with it. The given file is always among them. It fails if several programs use the file.
func (r Runner) Sources(named Source) ([]Source, error) {
	if r.Linkage == nil || HasMain(named.File) && len(r.Linkage.Needs(named)) == 0 {
		return []Source{named}, nil
	}
	siblings := siblingsOf(named)
	if HasMain(named.File) {
		return r.Linkage.gather(named, siblings), nil
	}
	var programs [][]Source
	for _, start := range siblings {
		if !HasMain(start.File) {
			continue
		}
		if program := r.Linkage.gather(start, siblings, named); slices.Contains(program, named) {
			programs = append(programs, program)
		}
	}
	if len(programs) == 0 {
		return r.Linkage.gather(named, siblings), nil
	}
	return choose(programs)
}

// HasMain reports whether a program can start in a file.
func HasMain(file *syntax.File) bool {
	return slices.ContainsFunc(file.Symbols, func(s syntax.Symbol) bool {
		return s.Name == "main" && s.Role == syntax.Function && s.Defined
	})
}

// siblingsOf returns the other files of the same language in a file's folder. One that cannot be read supplies nothing.
func siblingsOf(named Source) (siblings []Source) {
	language := named.File.Language
	entries, _ := os.ReadDir(filepath.Dir(named.Path))
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(named.Path), entry.Name())
		isHidden := strings.HasPrefix(entry.Name(), ".")
		if path == named.Path || isHidden || !language.Reads(path) || len(siblings) == maxSiblings {
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxSiblingBytes {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		if file, err := language.Parse(string(text)); err == nil {
			siblings = append(siblings, Source{path, file})
		}
	}
	return siblings
}

// gather returns a file and the files that supply it, and those that supply them. Of two that define the same, as
// list.c and old_list.c may, it takes a preferred one, or else the one that is named.
func (l *Linkage) gather(start Source, siblings []Source, preferred ...Source) []Source {
	program := []Source{start}
	claims := l.Claims
	if claims == nil {
		claims = l.Provides
	}
	claimed := claims(start)
	isClaimed := func(name string) bool { return slices.Contains(claimed, name) }
	for i := 0; i < len(program); i++ {
		needs := l.Needs(program[i])
		isNeeded := func(name string) bool { return slices.Contains(needs, name) }
		isUnnamed := func(s Source) bool { return !isNeeded(s.Stem()) }
		for _, other := range slices.Concat(preferred, slices.DeleteFunc(slices.Clone(siblings), isUnnamed), siblings) {
			if HasMain(other.File) && (!l.ManyMains || isUnnamed(other)) {
				continue // it is another exercise
			}
			if slices.ContainsFunc(l.Provides(other), isNeeded) && !slices.ContainsFunc(claims(other), isClaimed) {
				program = append(program, other)
				claimed = append(claimed, claims(other)...)
			}
		}
	}
	return program
}

// choose picks the program that starts in a file called main, or else the only one that is not a test.
func choose(programs [][]Source) ([]Source, error) {
	var likely [][]Source
	var starts []string
	for _, program := range programs {
		stem := strings.ToLower(program[0].Stem())
		if stem == "main" || len(programs) == 1 {
			return program, nil
		}
		if !strings.HasPrefix(stem, "test") && !strings.HasSuffix(stem, "test") {
			likely = append(likely, program)
		}
		starts = append(starts, filepath.Base(program[0].Path))
	}
	if len(likely) == 1 {
		return likely[0], nil
	}
	return nil, fmt.Errorf("it has no main, and several programs use it (%s); "+
		"name one of those, or give darn a test command", strings.Join(starts, ", "))
}
