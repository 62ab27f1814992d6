package engines

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/settings"
)

// Dismissal returns what silences a mark, risk or hint on its line.
func (p *Program) Dismissal(f Finding) settings.Dismissal {
	file := p.subject.File
	line := file.Code[min(file.CodeFrom(file.Lines.At(f.Span.Start)), len(file.Code)-1)]
	function, _ := p.FunctionAt(line.Number)
	tokens := strings.Join(syntax.Texts(line.Tokens), " ")
	return settings.Dismissal{Code: f.Code, Function: function.Name, Line: strings.ToValidUTF8(tokens, "?")}
}

// isDismissed reports whether the user has dismissed any of a finding's wordings. A finding's code depends on the
// policy's level, which may have changed since.
func (p *Program) isDismissed(wordings ...Finding) bool {
	file := p.subject.File
	return slices.ContainsFunc(wordings, func(f Finding) bool {
		if p.obeysComments() && isCommentedAway(file.Lines, file.Tokens, f.Span.Start, f.Code) {
			return true
		}
		return slices.ContainsFunc(p.dismissed, func(d settings.Dismissal) bool {
			return d.Code == f.Code && (d.Line == "" || d == p.Dismissal(f))
		})
	})
}
