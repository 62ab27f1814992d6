package engines

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// shortFile is the most lines that a file may have and still be hinted at as a whole.
const shortFile = 150

// Function is a function or method, with any that are nested in it.
type Function struct {
	Name string
	Span analysis.Span
}

func functionsOf(file *syntax.File) (functions []Function) {
	root, _ := file.Tree() // the same text has been parsed once already
	for n := range root.All("function") {
		if n.Within("function") == nil {
			functions = append(functions, Function{n.Name(), n.Span})
		}
	}
	return functions
}

// FunctionAt returns the function that holds a line.
func (p *Program) FunctionAt(line int) (Function, bool) {
	span := p.subject.File.Lines.Span(line)
	i := slices.IndexFunc(p.functions(), func(f Function) bool { return f.Span.Touches(span) })
	if i < 0 {
		return Function{}, false
	}
	return p.functions()[i], true
}

// Around returns the part that a line is ranked within: all of a short program, or else the line's function.
func (p *Program) Around(line int) (analysis.Span, bool) {
	if !p.Long() {
		return p.Whole(), true
	}
	f, ok := p.FunctionAt(line)
	return f.Span, ok
}

// Whole is the span of the whole program.
func (p *Program) Whole() analysis.Span { return analysis.Span{End: len(p.subject.File.Text)} }

// Long reports whether the program is too long for a ranking of all its lines to be worth showing unasked.
func (p *Program) Long() bool { return p.subject.File.Lines.At(max(p.Whole().End-1, 0)) >= shortFile }

// Watched returns the parts that get hints: all of a short program that is in no project, or else the functions whose
// code differs from that of an earlier text.
func (p *Program) Watched(earlier string) (parts []analysis.Span) {
	file := p.subject.File
	if !p.Long() && !p.inProject() {
		return []analysis.Span{p.Whole()}
	}
	if earlier == file.Text {
		return nil
	}
	old := spelling(file.Language.Lex(earlier))
	for _, f := range p.functions() {
		if !strings.Contains(old, spelling(file.Language.Lex(file.Text[f.Span.Start:f.Span.End]))) {
			parts = append(parts, f.Span)
		}
	}
	return parts
}
