package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// obvious returns the missing tokens that the parser is sure of. Valid C fails to parse where macros
// stand for syntax, so it is sure only where nothing nearby could be a macro or failed in another way.
func obvious(file *syntax.File) []compiler.Error {
	for _, line := range file.Code {
		if t := line.Tokens; t[0].Text == "#" && len(t) > 1 && strings.HasPrefix(t[1].Text, "if") {
			return nil // each branch may open or close its own brackets
		}
	}
	var found []compiler.Error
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
			return t.Kind == syntax.Name && (symbol.Role == syntax.Macro || !declared && !member && !slices.Contains(file.Language.Library, t.Text))
		}) {
			found = append(found, compiler.Error{At: missing.Start, Message: fmt.Sprintf("expected '%s'", missing.Text)})
		}
	}
	return found
}

// reparse is the parser's stand-in for a compiler's check. A text that parses worse than the subject
// gets an error for it, sure or not.
func (s *Subject) reparse(ctx context.Context, texts []string) ([][]compiler.Error, error) {
	found := make([][]compiler.Error, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		file, err := s.File.Language.Parse(text)
		if err != nil {
			return nil, err
		}
		found[i] = obvious(file)
		if len(file.Unparsed) > len(s.File.Unparsed) || len(file.Missing)-len(found[i]) > len(s.File.Missing)-len(s.Errors) {
			found[i] = append(found[i], compiler.Error{Message: "the parser cannot read this"})
		}
	}
	return found, nil
}
