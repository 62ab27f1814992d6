package syntax

import (
	"slices"
	"strings"

	"darn/analysis"
)

// SurelyMissing returns the missing tokens that the parser is sure of. Valid code fails to parse where macros
// stand for syntax, so the parser is sure only where nothing nearby could be a macro or failed in another way.
func SurelyMissing(f *File) []Token {
	for _, line := range f.Code {
		if t := line.Tokens; t[0].Text == "#" && len(t) > 1 && strings.HasPrefix(t[1].Text, "if") {
			return nil // each branch may open or close its own brackets
		}
	}
	var sure []Token
	for _, missing := range f.Missing {
		line := f.Lines.At(missing.Start)
		near := analysis.Span{Start: f.Lines.Span(line).Start, End: f.Lines.Span(line + 1).End}
		garbled := slices.ContainsFunc(f.Unparsed, near.Touches)
		if f.Language.grammar.Closers[missing.Text] && !garbled && !f.mayUseMacro(near) {
			sure = append(sure, missing)
		}
	}
	return sure
}

// mayUseMacro reports whether a span names a macro, or something unknown that could be one.
func (f *File) mayUseMacro(span analysis.Span) bool {
	if !f.Language.grammar.Macros {
		return false
	}
	visible := f.Visible(span)
	return slices.ContainsFunc(f.Tokens[f.TokenFrom(span.Start):f.TokenFrom(span.End)], func(t Token) bool {
		symbol, declared := visible[t.Text]
		_, member := visible["."+t.Text]
		known := declared || member || slices.Contains(f.Language.Library, t.Text)
		return t.Kind == Name && (symbol.Role == Macro || !known)
	})
}
