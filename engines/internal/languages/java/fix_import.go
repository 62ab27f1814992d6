package java

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/engines/internal/compilefix/propose"
)

// preferredPackages orders the packages that share a class's name, as java.util and java.awt do List.
var preferredPackages = strings.Fields(`java.util java.io java.nio.file java.time java.math java.text
	java.util.function java.util.stream java.util.regex java.util.concurrent javax.swing java.awt java.awt.event`)

func preference(home string) int {
	if i := slices.Index(preferredPackages, home); i >= 0 {
		return i
	}
	return len(preferredPackages)
}

// homeOf returns the JDK's package that a class is most probably meant to come from, or "".
func (s *site) homeOf(class string) string {
	classes := slices.DeleteFunc(s.known("class", class), func(d compiler.Declared) bool { return d.Type == "" })
	if len(classes) == 0 {
		return ""
	}
	return slices.MinFunc(classes, func(a, b compiler.Declared) int {
		return cmp.Compare(preference(a.Type), preference(b.Type))
	}).Type
}

// importing returns the edit that imports a class, or none if there is no need.
func (s *site) importing(home, class string) edits {
	imported := func(n *node) bool {
		line := strings.Join(strings.Fields(n.Text()), "")
		return line == "import"+home+".*;" || line == "import"+home+"."+class+";"
	}
	if home == "" || home == "java.lang" || slices.ContainsFunc(s.root.Children, imported) {
		return nil
	}
	added, _ := s.AddImport("import " + home + "." + class + ";")
	return added
}

// missingImport imports the class that a name stands for.
func (s *site) missingImport(class string) suggestions {
	home := s.homeOf(class)
	if home == "" {
		return nil
	}
	confidence := certain
	if preference(home) == len(preferredPackages) {
		// The JDK has a Node, an Element and a Book, and a beginner means one of their own.
		if !strings.HasPrefix(home, "java.") || strings.HasPrefix(home, "java.awt.") || oneOf(class, everydayNames) {
			return nil
		}
		confidence = probable
	} else if oneOf(class, everydayNames) && !strings.Contains(s.File.Text, "import java.awt") {
		confidence = probable
	}
	why := because("'%s' is a class of the library that has not been imported. | It is in %s.", class, home)
	return why.offer(confidence, phrase("Add 'import %s.%s;'", home, class), s.importing(home, class)...)
}

// everydayNames are classes of the JDK whose names beginners also give to their own.
const everydayNames = `Point Rectangle Shape Polygon Menu MenuItem Box Event Robot Label Driver Array Member Key Time
	Field Type Level Record Period Month Year Clock Currency Signature Policy Identity Permission Statement`

// badImports mends a misspelled import, and says so if what is imported is not installed.
func badImports(s *site) suggestions {
	line := s.enclosing("import_declaration")
	path := line.Item(0)
	if path == nil {
		return nil
	}
	written := path.Text()
	problem := phrase("The JDK has no %s.", path)
	isWhole := line.Has("asterisk")
	home, class := written, ""
	if i := strings.LastIndex(written, "."); i >= 0 && !isWhole {
		home, class = written[:i], written[i+1:]
	}
	var classes []string
	for _, d := range s.known("class", "") {
		classes = append(classes, d.Name)
	}
	top, _, _ := strings.Cut(written, ".")
	nearJava, _ := nearest(top, []string{"java"})
	isOfJdk := top == "java" || top == "javax" || nearJava != nil || oneOf(top, "util io")
	switch near, _ := nearest(class, classes); {
	case !isOfJdk:
	case slices.Contains(preferredPackages, written) && !isWhole:
		why := because("%s is a package, and an import names classes. | '.*' stands for all of them.", path)
		return why.rewrite(certain, path, written+".*")
	case class != "" && s.homeOf(class) != "":
		right := s.homeOf(class)
		return because("%s | '%s' is in %s.", problem, class, right).rewrite(certain, path, right+"."+class)
	case len(near) == 1 && s.homeOf(near[0]) != "":
		right := s.homeOf(near[0]) + "." + near[0]
		return because("%s | It has '%s'.", problem, right).rewrite(certain, path, right)
	case isWhole:
		if found := respell(path, preferredPackages, problem); found != nil {
			return found
		}
	}
	if top == "java" {
		return because("%s", problem).noFix()
	}
	return because("The library '%s' is missing: it is not part of the JDK, and is not on the class path. "+
		"| Install it, and add it to CLASSPATH.", home).noFix()
}

// ambiguousClasses says which of two packages that are imported whole a class comes from.
func ambiguousClasses(s *site) suggestions {
	class, homes := s.said[0], s.said[1:]
	home := slices.MinFunc(homes, func(a, b string) int { return preference(a) - preference(b) })
	why := because("Both %s and %s have a class '%s'. | Import the one that you mean by name.",
		homes[0], homes[1], class)
	added, _ := s.AddImport("import " + home + "." + class + ";")
	return why.offer(likely, phrase("Add 'import %s.%s;'", home, class), added...)
}

// listedImports adds an import from darn's own short list of classes, where the compiler names none.
func listedImports(p *propose.Problem) suggestions {
	home, ok := standardLibrary.Home(p.Name)
	if !ok || len(p.Error.Known) > 0 {
		return nil
	}
	return p.SuggestImports("import " + home + "." + p.Name + ";")
}
