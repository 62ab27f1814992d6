package c

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// Linkage joins files by their global names, and by the files that they include.
func (d Driver) Linkage() *runner.Linkage {
	return &runner.Linkage{Provides: d.provides, Needs: d.needs}
}

// provides counts a header's own name as all that it provides.
func (d Driver) provides(s runner.Source) []string {
	names := []string{filepath.Base(s.Path)}
	if d.isHeader(s.Path) {
		return names
	}
	for _, symbol := range s.File.Symbols {
		isGlobal := symbol.Role <= syntax.Function && symbol.Scope.End == len(s.File.Text)
		if isGlobal && symbol.Defined && !isStatic(s.File, symbol) {
			names = append(names, symbol.Name)
		}
	}
	return names
}

func isStatic(file *syntax.File, symbol syntax.Symbol) bool {
	for _, t := range slices.Backward(file.Tokens[:file.TokenFrom(symbol.At)]) {
		switch t.Text {
		case "static":
			return true
		case ";", "}":
			return false
		}
	}
	return false
}

var ownInclude = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*#[ \t]*include[ \t]*"([^"\r\n]+)"`)

// included returns the names in a file's quoted #include lines.
func included(file *syntax.File) (names []string) {
	for _, match := range ownInclude.FindAllStringSubmatch(file.Text, -1) {
		names = append(names, match[1])
	}
	return names
}

// needs is empty for a file that includes no header of its own and defines all that it declares.
func (d Driver) needs(s runner.Source) (names []string) {
	defined := map[string]bool{}
	for _, symbol := range s.File.Symbols {
		defined[symbol.Name] = defined[symbol.Name] || symbol.Defined
	}
	for _, name := range included(s.File) {
		names = append(names, name, strings.TrimSuffix(name, filepath.Ext(name)))
	}
	isUndefined := func(symbol syntax.Symbol) bool { return !defined[symbol.Name] }
	if d.isHeader(s.Path) || names == nil && !slices.ContainsFunc(s.File.Symbols, isUndefined) {
		return names
	}
	for _, t := range s.File.Tokens {
		if t.Kind == syntax.Name && !defined[t.Text] {
			names = append(names, t.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// compiled returns the sources that go on the compiler's command line: those that no other includes.
func (d Driver) compiled(sources []runner.Source) []runner.Source {
	var inside []string
	for _, s := range sources {
		inside = append(inside, included(s.File)...)
	}
	return slices.DeleteFunc(slices.Clone(sources), func(s runner.Source) bool {
		return len(sources) > 1 && slices.Contains(inside, filepath.Base(s.Path))
	})
}
