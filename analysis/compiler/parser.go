package compiler

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Obvious returns the missing tokens that the parser is sure of. Valid C fails to parse where macros
// stand for syntax, so it is sure only where nothing nearby could be a macro or failed in another way.
func Obvious(file *syntax.File) []Error {
	if file.Language != syntax.C && file.Language != syntax.Java { // Python has no token that can be missed for certain
		return nil
	}
	for _, line := range file.Code {
		if t := line.Tokens; t[0].Text == "#" && len(t) > 1 && strings.HasPrefix(t[1].Text, "if") {
			return nil // each branch may open or close its own brackets
		}
	}
	var found []Error
	for _, missing := range file.Missing {
		line := file.Lines.At(missing.Start)
		near := analysis.Span{Start: file.Lines.Span(line).Start, End: file.Lines.Span(line + 1).End}
		if !slices.Contains([]string{";", ")", "]", "}"}, missing.Text) || slices.ContainsFunc(file.Unparsed, near.Touches) {
			continue
		}
		visible := file.Visible(near)
		if !slices.ContainsFunc(file.Tokens[file.TokenFrom(near.Start):file.TokenFrom(near.End)], func(t syntax.Token) bool {
			symbol, declared := visible[t.Text]
			_, member := visible["."+t.Text]
			return file.Language == syntax.C && t.Kind == syntax.Name && (symbol.Role == syntax.Macro || !declared && !member && !slices.Contains(file.Language.Library, t.Text))
		}) {
			found = append(found, Error{At: missing.Start, Message: fmt.Sprintf("expected '%s'", missing.Text)})
		}
	}
	return found
}
