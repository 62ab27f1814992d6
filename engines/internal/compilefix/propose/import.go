package propose

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// imports adds the include or import that a library name needs, and drops a header that does not exist.
func imports(s *scene) (ideas []idea) {
	if line := s.file.Code[s.line]; s.is(explain.UnknownHeader) {
		edits, _ := s.change(s.file.TokenFrom(line.Span().Start), len(line.Tokens), "")
		return []idea{{edits: edits, title: fmt.Sprintf("Remove the include of '%s'", s.Name), variant: "remove"}}
	}
	home, known := libraries[s.file.Language].homes[s.Name]
	if !known {
		return nil
	}
	var lines []string
	switch {
	case s.file.Language == syntax.C:
		lines = []string{"#include <" + home + ".h>"}
	case s.file.Language == syntax.Java:
		lines = []string{"import " + home + "." + s.Name + ";", "import " + home + ".*;"}
	case home == s.Name && s.text(s.token+1) != "(":
		lines = []string{"import " + home}
	default:
		lines = []string{"from " + home + " import " + s.Name}
		if s.counts[home] > 0 {
			edits, title := s.change(s.token, 0, home+".")
			ideas = append(ideas, idea{edits: edits, title: title, variant: "qualify"})
		}
	}
	for i, code := range lines {
		edits, others := s.importing(code)
		variant := fmt.Sprint("last ", i)
		if others == 0 {
			variant = fmt.Sprint("only ", i)
		}
		ideas = append(ideas, idea{edits, "Add '" + code + "'", variant, [3]float32{feature.Log(others)}})
	}
	return ideas
}

// importing adds a line after the file's imports, and counts those.
func (s *scene) importing(code string) (edits analysis.Edits, others int) {
	// The imports end at the first line that is neither one nor the module's docstring.
	end := slices.IndexFunc(s.file.Code, func(line syntax.Line) bool {
		return line.Statement != syntax.Import && line.Tokens[0].Kind != syntax.String
	})
	if end <= 0 {
		return s.above(s.file.Code[0], code), 0
	}
	return analysis.Edits{s.writer.LineAfter(s.file.Code[end-1].Tokens, "", code)}, end
}
