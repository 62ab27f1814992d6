package checks

import (
	"strings"

	"darn/analysis"
)

func replace(n *node, text string) analysis.Edit { return analysis.Edit{Span: n.Span, Text: text} }

func between(start, end int, text string) analysis.Edit {
	return analysis.Edit{Span: analysis.Span{Start: start, End: end}, Text: text}
}

func before(n *node, text string) analysis.Edit { return between(n.Start, n.Start, text) }
func after(n *node, text string) analysis.Edit  { return between(n.End, n.End, text) }

func wrap(n *node, opening, closing string) []analysis.Edit {
	return []analysis.Edit{before(n, opening), after(n, closing)}
}

// indent returns the indentation of the line on which a node starts.
func (p *Pass) indent(n *node) string { return p.Lines.Indent(n.Line()) }

// newline starts a line that is indented like the one on which a node starts.
func (p *Pass) newline(like *node) string { return p.Lines.Ending() + p.indent(like) }

// opensLine reports whether a node is the first thing on its line.
func (p *Pass) opensLine(n *node) bool {
	return p.Lines.Span(n.Line()).Start+len(p.indent(n)) == n.Start || p.Text[:n.Start] == analysis.ByteOrderMark
}

// separator returns the text to put between a statement and a new one next to it.
func (p *Pass) separator(statement *node) string {
	switch {
	case p.opensLine(statement):
		return p.newline(statement)
	case p.Language.Offside:
		return "; "
	}
	return " "
}

// insertBefore adds a new statement in front of one.
func (p *Pass) insertBefore(statement *node, text string) analysis.Edit {
	return before(statement, text+p.separator(statement))
}

// insertAfter adds a new statement behind one.
func (p *Pass) insertAfter(statement *node, text string) analysis.Edit {
	return after(statement, p.separator(statement)+text)
}

// remove deletes a statement, with its lines if nothing else is on them.
func (p *Pass) remove(n *node) analysis.Edit {
	lineEnd := p.Lines.Span(p.Lines.At(n.End)).End
	alone := p.opensLine(n) && strings.TrimSpace(p.Text[n.End:lineEnd]) == ""
	if alone && n.Line() > 0 {
		return between(p.Lines.Span(n.Line()-1).End, lineEnd, "")
	}
	return replace(n, "")
}

// including adds a C header to some edits, unless the program has it.
func (p *Pass) including(header string, edits ...analysis.Edit) []analysis.Edit {
	if p.hasText("<" + header + ">") {
		return edits
	}
	start := len(p.Text) - len(strings.TrimPrefix(p.Text, analysis.ByteOrderMark))
	if first := p.root.Item(0); first.Is("preproc_include") {
		start = first.Start
	}
	return append(edits, between(start, start, "#include <"+header+">"+p.Lines.Ending()))
}

// compareByEquals turns a == b into a.equals(b), and a != b into its negation.
func compareByEquals(comparison *node) analysis.Edit {
	left, right := sides(comparison)
	call := left.Text() + ".equals(" + right.Text() + ")"
	if comparison.Does("!=") {
		call = "!" + call
	}
	return replace(comparison, call)
}
