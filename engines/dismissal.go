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
	return settings.Dismissal{Code: f.Code, Function: function.Name, Line: strings.ToValidUTF8(strings.Join(syntax.Texts(line.Tokens), " "), "?")}
}

// isDismissed takes a dismissal that was made at any level.
func (p *Program) isDismissed(wordings ...Finding) bool {
	return slices.ContainsFunc(wordings, func(f Finding) bool {
		return slices.ContainsFunc(p.dismissed, func(d settings.Dismissal) bool {
			return d.Code == f.Code && (d.Line == "" || d == p.Dismissal(f))
		})
	})
}
