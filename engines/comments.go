package engines

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/languages"
)

// This file reads and writes the comments that dismiss findings, such as "// darn: ignore empty-body".

const commentOpening = "darn:"

var dismissingComment = regexp.MustCompile(
	`\bdarn:[ \t]*ignore\b(?:[ \t\[(=:]+([a-z][a-z-]*(?:[ \t]*,[ \t]*[a-z][a-z-]*)*))?`)

// isCommentedAway reports whether a comment dismisses a code at an offset. It is on the same line, or alone on the one
// above. One that names no code dismisses them all.
func isCommentedAway(lines analysis.Lines, tokens []syntax.Token, at int, code string) bool {
	own := lines.At(at)
	for line := max(own-1, 0); line <= own; line++ {
		span, text := lines.Span(line), lines.Text(line)
		for _, match := range dismissingComment.FindAllStringSubmatchIndex(text, -1) {
			isCode := func(t syntax.Token) bool {
				if line < own {
					return t.Start < span.End && span.Start < t.End
				}
				return t.Start <= span.Start+match[0] && span.Start+match[0] < t.End
			}
			if slices.ContainsFunc(tokens, isCode) {
				continue
			}
			if match[2] < 0 {
				return true
			}
			named := strings.Fields(strings.ReplaceAll(text[match[2]:match[3]], ",", " "))
			if slices.Contains(named, code) {
				return true
			}
		}
	}
	return false
}

// obeysComments is false for a file that is someone else's, such as a submission in a class's report.
func (p *Program) obeysComments() bool {
	return p.source.Config == "" && strings.Contains(p.source.Text, commentOpening)
}

// DismissingComment returns the edit that dismisses a finding by a comment on a line of its own above it. It returns
// none where such a line would change the program.
func (p *Program) DismissingComment(f Finding) analysis.Edits {
	file := p.subject.File
	line := file.Lines.At(f.Span.Start)
	start := file.Lines.Span(line).Start
	if line == 0 && strings.HasPrefix(file.Text, analysis.ByteOrderMark) {
		start += len(analysis.ByteOrderMark)
	}
	comment := file.Language.LineComment + " " + commentOpening + " ignore " + f.Code
	// Old C has only the other kind of comment.
	if file.Language.HasHeaders && strings.Contains(file.Text, "/*") && !strings.Contains(file.Text, "// ") {
		comment = "/* " + commentOpening + " ignore " + f.Code + " */"
	}
	at := analysis.Span{Start: start, End: start}
	edits := analysis.Edits{{Span: at, Text: file.Lines.Indent(line) + comment + file.Lines.Ending()}}
	isContinued := line > 0 && strings.HasSuffix(file.Lines.Text(line-1), `\`)
	words := func(text string) []string { return syntax.Texts(file.Language.Lex(text)) }
	if isContinued || !slices.Equal(words(file.Text), words(edits.Apply(file.Text))) {
		return nil
	}
	return edits
}

// dismissing is a compiler without the errors that comments dismiss. Bad syntax stays, since it hides what follows.
type dismissing struct {
	compiler.Compiler
	language *syntax.Language
}

func (d dismissing) Check(ctx context.Context, path string, texts []string) ([]compiler.Report, error) {
	reports, err := d.Compiler.Check(ctx, path, texts)
	for i := range reports {
		reports[i].Errors = d.filter(reports[i].Errors, texts[i])
	}
	return reports, err
}

func (d dismissing) Link(ctx context.Context, path, text string) ([]compiler.Error, error) {
	errs, err := d.Compiler.Link(ctx, path, text)
	return d.filter(errs, text), err
}

func (d dismissing) filter(errs []compiler.Error, text string) []compiler.Error {
	if len(errs) == 0 {
		return nil
	}
	lines, tokens := analysis.NewLines(text), d.language.Lex(text)
	return slices.DeleteFunc(errs, func(e compiler.Error) bool {
		code := languages.Of(d.language).Fixes.Errors.Explain(e).Code
		return e.Phase != compiler.Parsing && isCommentedAway(lines, tokens, e.At, string(code))
	})
}
