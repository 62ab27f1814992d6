package java

import (
	"fmt"
	"strings"

	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// completions adds what a declaration lacks: a variable's first value, or 'static'.
func completions(p *propose.Problem) []propose.Suggestion {
	symbol, declared := p.Visible[p.Name]
	if !declared {
		return nil
	}
	name := p.File.TokenFrom(symbol.At)
	switch {
	case p.Is(explain.NoValue) && name+1 < len(p.File.Tokens):
		value := p.Zero(symbol.Type)
		if symbol.Type == "struct" || strings.HasSuffix(symbol.Type, "*") { // an object or an array
			value = "null"
		}
		edits, _ := p.ReplaceTokens(name+1, 0, "= "+value)
		title := fmt.Sprintf("Start '%s' at %s", p.Name, value)
		return []propose.Suggestion{propose.Suggest(edits, title, "value").AtLeast(0.5)}
	case p.Is(explain.NeedsObject):
		line, _ := p.LineOf(name)
		at := p.File.TokenFrom(line.Span().Start)
		if word := p.Text(at); word == "public" || word == "private" || word == "protected" {
			at++
		}
		edits, _ := p.ReplaceTokens(at, 0, "static")
		return []propose.Suggestion{propose.Suggest(edits, fmt.Sprintf("Make '%s' static", p.Name), "static")}
	}
	return nil
}
