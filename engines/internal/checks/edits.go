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

// newline starts a line that is indented like the one on which a node starts.
func (s *scene) newline(like *node) string { return s.Lines.Ending() + s.Lines.Indent(like.Line()) }

func (s *scene) opensLine(n *node) bool {
	return s.Lines.Span(n.Line()).Start+len(s.Lines.Indent(n.Line())) == n.Start
}

// gap is what parts a statement from a new neighbour.
func (s *scene) gap(statement *node) string {
	switch {
	case s.opensLine(statement):
		return s.newline(statement)
	case s.Language.Offside:
		return "; "
	}
	return " "
}

// remove deletes a statement, with its lines if nothing else is on them.
func (s *scene) remove(n *node) analysis.Edit {
	last := s.Lines.At(n.End)
	if s.opensLine(n) && n.Line() > 0 && strings.TrimSpace(s.Text[n.End:s.Lines.Span(last).End]) == "" {
		return between(s.Lines.Span(n.Line()-1).End, s.Lines.Span(last).End, "")
	}
	return replace(n, "")
}

// including adds a C header to some edits, unless the program has it.
func (s *scene) including(header string, edits ...analysis.Edit) []analysis.Edit {
	if strings.Contains(s.Text, "<"+header+">") {
		return edits
	}
	start := len(s.Text) - len(strings.TrimPrefix(s.Text, analysis.ByteOrderMark))
	if first := s.root.Item(0); first.Is("preproc_include") {
		start = first.Start
	}
	return append(edits, between(start, start, "#include <"+header+">"+s.Lines.Ending()))
}

// qualified names a class of java.util as the program can.
func (s *scene) qualified(class string) string {
	if strings.Contains(s.Text, "import java.util.*") || strings.Contains(s.Text, "import java.util."+class+";") {
		return class
	}
	return "java.util." + class
}
