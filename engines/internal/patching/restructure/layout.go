package restructure

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// code is some lines without line ends, indented as if the first stood at the margin.
type code []string

// spanOf runs from the first token of some statements to the last.
func (p *Program) spanOf(run ...*syntax.Node) analysis.Span {
	tokens := run[len(run)-1].Tokens()
	if len(tokens) == 0 {
		return analysis.Span{Start: run[0].Start, End: run[len(run)-1].End}
	}
	return analysis.Span{Start: run[0].Start, End: tokens[len(tokens)-1].End}
}

func (p *Program) tokensOf(run ...*syntax.Node) []syntax.Token {
	span := p.spanOf(run...)
	return p.File.Tokens[p.File.TokenFrom(span.Start):p.File.TokenFrom(span.End)]
}

func (p *Program) indentAt(offset int) string { return p.File.Lines.Indent(p.File.Lines.At(offset)) }

func (p *Program) lineAt(offset int) analysis.Span { return p.File.Lines.Span(p.File.Lines.At(offset)) }

func (p *Program) startsLine(offset int) bool {
	return strings.TrimLeft(p.File.Text[p.lineAt(offset).Start:offset], " \t"+analysis.ByteOrderMark) == ""
}

// endsLine reports whether nothing but a comment that ends there follows an offset on its line.
func (p *Program) endsLine(offset int) bool {
	rest := strings.TrimSpace(p.File.Text[offset:max(offset, p.lineAt(offset).End)])
	isComment := strings.HasPrefix(rest, "/*") && strings.Index(rest, "*/") == len(rest)-2
	return rest == "" || isComment || strings.HasPrefix(rest, p.File.Language.LineComment)
}

// withComment adds to a span the comment that ends its last line, if it has its lines to itself.
func (p *Program) withComment(span analysis.Span) (whole analysis.Span, isAlone bool) {
	if !p.startsLine(span.Start) || !p.endsLine(span.End) {
		return span, false
	}
	return analysis.Span{Start: span.Start, End: max(span.End, p.lineAt(span.End).End)}, true
}

// codeOf returns statements as they are written. It returns nothing if indenting them would change a string.
func (p *Program) codeOf(run ...*syntax.Node) (lines code) {
	spansLines := func(t syntax.Token) bool { return strings.ContainsAny(t.Text, "\r\n") }
	if slices.ContainsFunc(p.tokensOf(run...), spansLines) {
		return nil
	}
	span, _ := p.withComment(p.spanOf(run...))
	text := analysis.NewLines(p.File.Text[span.Start:span.End])
	for i := range text.Count() {
		lines = append(lines, strings.TrimPrefix(text.Text(i), p.indentAt(span.Start)))
	}
	return lines
}

// sentence ends a simple statement as the language does.
func (p *Program) sentence(text string) code {
	if p.File.Language.Offside {
		return code{text}
	}
	return code{text + ";"}
}

// headed puts code under a header such as "else", or "if" and its test.
func (p *Program) headed(word, test string, body code) code {
	if body == nil {
		return nil
	}
	lines := code{word}
	switch {
	case test != "" && p.File.Language.Offside:
		lines[0] += " " + test
	case test != "":
		lines[0] += " (" + test + ")"
	}
	for _, line := range body {
		if strings.TrimSpace(line) != "" {
			line = p.Step() + line
		}
		lines = append(lines, line)
	}
	if p.File.Language.Offside {
		lines[0] += ":"
		return lines
	}
	lines[0] += " {"
	return append(lines, "}")
}

// written joins lines for a place where the first is already indented.
func (p *Program) written(lines code, indent string) string {
	text := lines[0]
	for _, line := range lines[1:] {
		text += p.File.Lines.Ending()
		if line != "" {
			text += indent + line
		}
	}
	return text
}

func edit(start, end int, text string) analysis.Edits {
	return analysis.Edits{{Span: analysis.Span{Start: start, End: end}, Text: text}}
}

// gap is the place before a statement or after it.
type gap struct {
	node  *syntax.Node
	after bool
}

// insert writes code in a gap. A body with no braces gets them.
func (p *Program) insert(g gap, lines code) analysis.Edits {
	span := p.spanOf(g.node)
	if lines == nil || p.File.Language.Offside && !p.startsLine(span.Start) {
		return nil
	}
	indent := p.indentAt(span.Start)
	if !p.startsLine(span.Start) {
		indent += p.Step()
	}
	newline := p.File.Lines.Ending() + indent
	text := p.written(lines, indent)
	end := span.End
	if p.endsLine(end) {
		end = max(end, p.lineAt(end).End)
	}
	var edits analysis.Edits
	switch {
	case !g.after:
		edits = edit(span.Start, span.Start, text+newline)
	case p.endsLine(span.End):
		edits = edit(end, end, newline+text)
	default:
		edits = edit(end, end, newline+text+newline)
	}
	if !isBraceless(g.node) {
		return edits
	}
	header := p.File.Tokens[p.File.TokenFrom(span.Start)-1]
	closer := p.File.Lines.Ending() + p.indentAt(header.Start) + "}"
	return slices.Concat(edit(header.End, header.End, " {"), edits, edit(end, end, closer))
}

// replace writes code in place of statements.
func (p *Program) replace(run []*syntax.Node, lines code) analysis.Edits {
	span, isAlone := p.withComment(p.spanOf(run...))
	if lines == nil || p.File.Language.Offside && !isAlone {
		return nil
	}
	return edit(span.Start, span.End, p.written(lines, p.indentAt(span.Start)))
}

// remove takes statements away. If they are all of an "else", that goes too. It does not leave any other body empty.
func (p *Program) remove(run []*syntax.Node) analysis.Edits {
	span := p.spanOf(run...)
	if all, _ := p.siblings(run[0]); len(all) == len(run) {
		body := run[0]
		if !isBraceless(body) {
			body = body.Parent
		}
		word := p.File.TokenFrom(body.Start) - 1
		if p.Text(word) == ":" {
			word--
		}
		if p.Text(word) != "else" {
			return nil
		}
		span = analysis.Span{Start: p.File.Tokens[word].Start, End: p.spanOf(body).End}
	}
	whole, isAlone := p.withComment(span)
	if !isAlone && p.File.Language.Offside {
		return nil
	}
	if !isAlone {
		return edit(len(strings.TrimRight(p.File.Text[:span.Start], " \t")), span.End, "")
	}
	first := p.File.Lines.At(whole.Start)
	if first == 0 {
		return edit(whole.Start, p.File.Lines.Whole(p.File.Lines.At(whole.End)).End, "")
	}
	return edit(p.File.Lines.Span(first-1).End, whole.End, "")
}
