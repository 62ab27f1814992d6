package checks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
)

var mixUpWarning = regexp.MustCompile(`-Wint-conversion|comparison between pointer and integer`)

// The compiler finds these. Compilers point at different parts of the statement, so each part on the line is
// tried, and the engine keeps the patches that end the warning.
var pointerMixUp = check{
	code: "pointer-mix-up", at: []string{"call", "assign", "variable", "return", "binary"},
	look: func(s *scene, n *node) *Finding {
		warned := func(w compiler.Warning) bool {
			return n.Start <= w.At && w.At < n.End && mixUpWarning.MatchString(w.Message)
		}
		if !slices.ContainsFunc(s.warnings, warned) || strings.HasSuffix(n.Name(), "scanf") || n.Is("binary") && !n.Does(comparisons...) {
			return nil
		}
		parts := n.Items()
		if n.Is("call") {
			parts = arguments(n)
		} else if n.Is("assign", "variable") {
			parts = parts[1:]
		}
		f := found(n, "This mixes up an address with the value that is stored there.")
		for _, part := range parts {
			switch text := part.Text(); {
			case part.Is("string") && (len(text) == 3 || len(text) == 4 && text[1] == '\\'):
				f.Message = fmt.Sprintf("%s is a string, where one character is wanted.", text)
				f.Patches = slices.Insert(f.Patches, 0, Patch{Edits: analysis.Edits{replace(part, "'"+text[1:len(text)-1]+"'")}})
			case part.Is("index"):
				f.patch(replace(part, part.Get("object").Text())).patch(before(part, "&"))
			case part.Is("unary") && part.Does("*", "&"):
				f.patch(replace(part.Operator(), ""))
			case part.Is("name") && strings.HasSuffix(s.typeOf(part), "*"):
				f.patch(before(part, "*"))
			case part.Is("name") && n.Is("call"):
				f.patch(before(part, "&"))
			}
		}
		f.Warned = true
		return f
	},
	c: []string{
		`int first(int *b) { return b[0]; } § n = first(«a[n]→a»);`,
		`if (c == «"y"→'y'») sum++;`,
		`int *p = 0; n = p == 0;`,
	},
}
