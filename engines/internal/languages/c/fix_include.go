package c

import (
	"fmt"

	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// includes adds the header that a library name needs, and drops a header that does not exist.
func includes(p *propose.Problem) []propose.Suggestion {
	if p.Is(explain.UnknownHeader) {
		line := p.File.Code[p.Line]
		edits, _ := p.ReplaceTokens(p.File.TokenFrom(line.Span().Start), len(line.Tokens), "")
		title := fmt.Sprintf("Remove the include of '%s'", p.Name)
		return []propose.Suggestion{propose.Suggest(edits, title, "remove")}
	}
	if header, ok := standardLibrary.Home(p.Name); ok {
		return p.SuggestImports("#include <" + header + ".h>")
	}
	return nil
}
