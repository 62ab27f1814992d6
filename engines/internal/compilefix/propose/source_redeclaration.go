package propose

import (
	"fmt"
	"strings"

	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// redeclarations takes a name that is declared twice out of a list of names, wherever that list is.
func redeclarations(p *Problem) (found []Suggestion) {
	if !p.Is(explain.DeclaredTwice, explain.ConflictingType) {
		return nil
	}
	for _, symbol := range p.File.Symbols {
		i := p.File.TokenFrom(symbol.At)
		clashes := symbol.Name == p.Name && symbol.Scope.Touches(p.File.Tokens[p.Token].Span)
		if !clashes || !strings.Contains(",;", p.Text(i+1)) {
			continue
		}
		line, at := p.LineOf(i)
		if at > 0 && p.Text(i-1) == "," {
			i--
		} else if p.Text(i+1) != "," {
			continue
		}
		edits, _ := p.ReplaceTokens(i, 2, "")
		title := fmt.Sprintf("Take '%s' out of the declaration on line %d", p.Name, line.Number+1)
		found = append(found, Suggest(edits, title, "", feature.Flag(symbol.At < p.Error.At)))
	}
	return found
}
