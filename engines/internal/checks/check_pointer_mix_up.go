package checks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/engines/internal/common/patch"
)

var mixUpWarning = regexp.MustCompile(`-Wint-conversion|comparison between pointer and integer`)

// The compiler finds these. Compilers point at different parts of the statement, so each part on the line is
// tried, and the engine keeps the patches that end the warning.
var pointerMixUp = check{
	code:          "pointer-mix-up",
	readsWarnings: true,
	at:            []string{"call", "assign", "variable", "return", "binary"},
	look: func(p *Pass, n *node) *Finding {
		warned := func(w compiler.Warning) bool {
			return n.Start <= w.At && w.At < n.End && mixUpWarning.MatchString(w.Message)
		}
		if !slices.ContainsFunc(p.warnings, warned) || strings.HasSuffix(n.Name(), "scanf") {
			return nil
		}
		if n.Is("binary") && !n.Does(comparisons...) {
			return nil
		}
		parts := n.Items()
		if n.Is("call") {
			parts = Arguments(n)
		} else if n.Is("assign", "variable") {
			parts = parts[1:]
		}
		f := found(n, "This mixes up an address with the value that is stored there.")
		for _, part := range parts {
			text := part.Text()
			oneCharacter := len(text) == 3 || len(text) == 4 && text[1] == '\\'
			switch {
			case part.Is("string") && oneCharacter:
				f.Message = fmt.Sprintf("%s is a string, where one character is wanted.", text)
				asCharacter := replace(part, "'"+text[1:len(text)-1]+"'")
				f.Patches = slices.Insert(f.Patches, 0, patch.Patch{Edits: analysis.Edits{asCharacter}})
			case part.Is("index"):
				f.patch(replace(part, part.Get("object").Text())).patch(before(part, "&"))
			case isAddress(part), isDereference(part):
				f.patch(replace(part.Operator(), ""))
			case part.Is("name") && isPointer(p.TypeOf(part)):
				f.patch(before(part, "*"))
			case part.Is("name") && n.Is("call"):
				f.patch(before(part, "&"))
			}
		}
		return f
	},
	examples: Examples{
		C: []string{
			`int first(int *b) { return b[0]; } § n = first(«a[n]→a»);`,
			`if (c == «"y"→'y'») sum++;`,
			`int *p = 0; n = p == 0;`,
		},
	},
}
