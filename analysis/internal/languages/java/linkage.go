package java

import (
	"iter"
	"slices"

	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

var linkage = &runner.Linkage{Provides: topClasses, Needs: outsideNames, ManyMains: true}

var classWords = []string{"class", "interface", "enum", "record"}

// topClasses returns the names of the classes that are inside no other.
func topClasses(s runner.Source) (names []string) {
	for name := range classBodies(s.File) {
		names = append(names, name)
	}
	return names
}

// classBodies yields the name and the tokens of each class that is inside no other.
func classBodies(file *syntax.File) iter.Seq2[string, []syntax.Token] {
	return func(yield func(string, []syntax.Token) bool) {
		name, start, depth := "", 0, 0
		for i, t := range file.Tokens {
			opensClass := i > 0 && slices.Contains(classWords, file.Tokens[i-1].Text)
			switch {
			case depth == 0 && opensClass && t.Kind == syntax.Name:
				name = t.Text
				start = i
			case t.Text == "{":
				depth++
			case t.Text == "}":
				depth--
				if depth > 0 || name == "" {
					continue
				}
				if !yield(name, file.Tokens[start:i]) {
					return
				}
				name = ""
			}
		}
	}
}

// outsideNames returns the names that a file uses and does not declare.
func outsideNames(s runner.Source) (names []string) {
	declared := map[string]bool{}
	for _, symbol := range s.File.Symbols {
		declared[symbol.Name] = true
	}
	for _, t := range s.File.Tokens {
		if t.Kind == syntax.Name && !declared[t.Text] {
			names = append(names, t.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// mainClass returns the full name of the class that a file starts in. That is the one with the file's name, unless
// only another has a main.
func mainClass(s runner.Source) string {
	class := s.Stem()
	isMain := func(t syntax.Token) bool { return t.Text == "main" }
	for name, tokens := range classBodies(s.File) {
		if slices.ContainsFunc(tokens, isMain) {
			class = name
			if name == s.Stem() {
				break
			}
		}
	}
	if name, _ := Package(s.Path, s.File.Text); name != "" {
		return name + "." + class
	}
	return class
}
