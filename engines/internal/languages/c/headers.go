package c

import (
	"maps"
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines/internal/compilefix/propose"
)

// hasOwnHeaders reports whether the language has more than C's headers, and other names for those, such as <cmath>.
func hasOwnHeaders(p *propose.Problem) bool {
	_, has := p.Language.Library.Modules["cmath"]
	return has
}

// Header writes one of C's headers, such as "math", in its brackets and in the style of the file's other includes.
func Header(p *propose.Problem, module string) string {
	_, isRenamed := p.Language.Library.Modules["c"+module]
	for old := range standardLibrary.Modules {
		isRenamed = isRenamed && !strings.Contains(p.File.Text, "<"+old+".h>")
	}
	if isRenamed {
		return "<c" + module + ">"
	}
	return "<" + module + ".h>"
}

// includesHeader reports whether the file includes one of C's headers, under any name.
func includesHeader(p *propose.Problem, module string) bool {
	has := func(header string) bool { return strings.Contains(p.File.Text, "<"+header+">") }
	return has(module+".h") || hasOwnHeaders(p) && (has("c"+module) || has("bits/stdc++.h"))
}

// including adds one of C's headers to some edits, unless the program has it.
func including(p *propose.Problem, module string, edits analysis.Edits) analysis.Edits {
	if includesHeader(p, module) {
		return edits
	}
	include, _ := p.AddImport("#include " + Header(p, module))
	return append(include, edits...)
}

// standardHeaders lists the names of the language's headers, with C's own either first or last.
func standardHeaders(p *propose.Problem, oldFirst bool) []string {
	var old, own []string
	for _, module := range slices.Sorted(maps.Keys(standardLibrary.Modules)) {
		old = append(old, module+".h")
	}
	if hasOwnHeaders(p) {
		own = append(slices.Sorted(maps.Keys(p.Language.Library.Modules)), "bits/stdc++.h")
	}
	if oldFirst {
		return append(old, own...)
	}
	return append(own, old...)
}
