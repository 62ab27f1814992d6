package propose

import (
	"fmt"
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// prototypes declares a C function that is called above its definition.
func prototypes(s *scene) []idea {
	if s.file.Language != syntax.C || !s.is(explain.ConflictingType, explain.UnknownFunction) {
		return nil
	}
	i := slices.IndexFunc(s.file.Symbols, func(symbol syntax.Symbol) bool {
		return symbol.Name == s.Name && symbol.Role == syntax.Function && symbol.Defined
	})
	if i < 0 {
		return nil
	}
	name, call := s.file.TokenFrom(s.file.Symbols[i].At), slices.Index(syntax.Texts(s.file.Tokens), s.Name)
	caller := slices.IndexFunc(s.file.Symbols, func(symbol syntax.Symbol) bool { return symbol.Role == syntax.Function && symbol.Defined })
	if end := s.closer(name+1, ")"); call < name && end < len(s.file.Tokens) {
		_, at := s.lineOf(name)
		code := s.writer.Text(s.file.Tokens[name-at:end+1]) + ";"
		line, _ := s.lineOf(s.file.TokenFrom(s.file.Symbols[caller].At))
		return []idea{{edits: s.above(line, code), title: fmt.Sprintf("Add a prototype for '%s'", s.Name)}}
	}
	return nil
}
