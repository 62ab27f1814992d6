// Package stdlib is an index of Python's standard library, which generate.py writes. It is the union of several
// versions, and knows nothing of the user's own interpreter.
package stdlib

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed index.txt
var index string

// Common lists the modules that courses use, in the order in which a name is looked for in them.
var Common = strings.Fields(`math random collections itertools functools heapq bisect string time datetime statistics
	fractions decimal copy pathlib dataclasses enum abc typing sys os.path os json csv re pprint operator turtle
	tkinter`)

type entry struct{ exported, others string }

var entries = sync.OnceValue(func() map[string]entry {
	all := map[string]entry{}
	for line := range strings.Lines(index) {
		module, names, _ := strings.Cut(line, ":")
		exported, others, _ := strings.Cut(names, "|")
		all[module] = entry{exported, others}
	}
	return all
})

// IsModule reports whether the library has a module.
func IsModule(name string) bool {
	_, found := entries()[name]
	return found
}

// Attributes returns the public attributes of a module, or of a class such as "builtins.str". It returns none if they
// are not known.
func Attributes(owner string) []string {
	e := entries()[owner]
	return strings.Fields(e.exported + e.others)
}

// Homes returns the modules that export a name. The common ones come first, and then those with the shortest names.
func Homes(name string) (modules []string) {
	for module, e := range entries() {
		if strings.Contains(e.exported, " "+name+" ") && module != "builtins" {
			modules = append(modules, module)
		}
	}
	rank := func(module string) int {
		if i := slices.Index(Common, module); i >= 0 {
			return i
		}
		return len(Common) + len(module)
	}
	slices.Sort(modules)
	slices.SortStableFunc(modules, func(a, b string) int { return rank(a) - rank(b) })
	return modules
}
