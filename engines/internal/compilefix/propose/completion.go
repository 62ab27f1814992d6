package propose

import (
	"fmt"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// completions adds what a declaration lacks: a variable's first value, an array's size, 'static' or 'struct'.
func completions(s *scene) []idea {
	switch symbol, declared := s.visible[s.Name]; {
	case s.is(explain.NoValue) && declared:
		value := s.zero(symbol.Type)
		if symbol.Type == "struct" || lastByte(symbol.Type) == '*' {
			value = "null"
		}
		if after := s.file.TokenFrom(symbol.At) + 1; after < len(s.file.Tokens) {
			edits, _ := s.change(after, 0, "= "+value)
			return []idea{{edits: edits, title: fmt.Sprintf("Start '%s' at %s", s.Name, value), variant: "value"}}
		}
	case s.is(explain.NeedsObject) && declared:
		line, _ := s.lineOf(s.file.TokenFrom(symbol.At))
		at := s.file.TokenFrom(line.Span().Start)
		if word := s.text(at); word == "public" || word == "private" || word == "protected" {
			at++
		}
		edits, _ := s.change(at, 0, "static")
		return []idea{{edits: edits, title: fmt.Sprintf("Make '%s' static", s.Name), variant: "static"}}
	case s.is(explain.UnknownType) && declared && s.file.Language == syntax.C:
		edits, title := s.change(s.token, 0, "struct")
		return []idea{{edits: edits, title: title, variant: "struct"}}
	case s.is(explain.NoSize) && s.text(s.token+1) == "[" && s.text(s.token+2) == "]":
		edits, _ := s.change(s.token+2, 0, s.usualSize())
		return []idea{{edits: edits, title: fmt.Sprintf("Give '%s' the size %s", s.text(s.token), s.usualSize()), variant: "size"}}
	}
	return nil
}
