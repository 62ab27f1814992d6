package propose

import (
	"fmt"
	"strings"

	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// redeclarations takes a name that is declared twice out of a list of names, wherever that list is.
func redeclarations(s *scene) (ideas []idea) {
	if !s.is(explain.DeclaredTwice, explain.ConflictingType) {
		return nil
	}
	for _, symbol := range s.file.Symbols {
		i := s.file.TokenFrom(symbol.At)
		if symbol.Name != s.Name || !symbol.Scope.Touches(s.file.Tokens[s.token].Span) || !strings.Contains(",;", s.text(i+1)) {
			continue
		}
		line, at := s.lineOf(i)
		if at > 0 && s.text(i-1) == "," {
			i--
		} else if s.text(i+1) != "," {
			continue
		}
		edits, _ := s.change(i, 2, "")
		title := fmt.Sprintf("Take '%s' out of the declaration on line %d", s.Name, line.Number+1)
		ideas = append(ideas, idea{edits, title, "", [3]float32{feature.Flag(symbol.At < s.err.At)}})
	}
	return ideas
}
