package c

import (
	"fmt"

	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// completions adds what a declaration lacks: 'struct', or an array's size.
func completions(p *propose.Problem) []propose.Suggestion {
	_, declared := p.Visible[p.Name]
	switch {
	case p.Is(explain.UnknownType) && declared:
		edits, title := p.ReplaceTokens(p.Token, 0, "struct")
		return []propose.Suggestion{propose.Suggest(edits, title, "struct")}
	case p.Is(explain.NoSize) && p.Text(p.Token+1) == "[" && p.Text(p.Token+2) == "]":
		size := p.UsualSize()
		edits, _ := p.ReplaceTokens(p.Token+2, 0, size)
		title := fmt.Sprintf("Give '%s' the size %s", p.Text(p.Token), size)
		return []propose.Suggestion{propose.Suggest(edits, title, "size")}
	}
	return nil
}
