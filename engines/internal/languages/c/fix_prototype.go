package c

import (
	"fmt"
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// prototypes declares a function that is called above its definition.
func prototypes(p *propose.Problem) []propose.Suggestion {
	if !p.Is(explain.ConflictingType, explain.UnknownFunction) {
		return nil
	}
	isDefinition := func(symbol syntax.Symbol) bool { return symbol.Role == syntax.Function && symbol.Defined }
	i := slices.IndexFunc(p.File.Symbols, func(symbol syntax.Symbol) bool {
		return symbol.Name == p.Name && isDefinition(symbol)
	})
	if i < 0 {
		return nil
	}
	name := p.File.TokenFrom(p.File.Symbols[i].At)
	end := p.Closer(name+1, ")")
	call := slices.Index(syntax.Texts(p.File.Tokens), p.Name)
	if call >= name || end >= len(p.File.Tokens) {
		return nil
	}
	_, at := p.LineOf(name)
	code := p.Writer.Text(p.File.Tokens[name-at:end+1]) + ";"
	firstFunction := p.File.Symbols[slices.IndexFunc(p.File.Symbols, isDefinition)]
	line, _ := p.LineOf(p.File.TokenFrom(firstFunction.At))
	title := fmt.Sprintf("Add a prototype for '%s'", p.Name)
	return []propose.Suggestion{propose.Suggest(p.AddLineAbove(line, code), title, "").AtLeast(0.8)}
}
