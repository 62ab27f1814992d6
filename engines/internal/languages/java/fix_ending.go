package java

import (
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/compilefix/propose"
)

// endings finishes a statement where javac says what it lacks, and its line ends there: the ';' after its last word,
// or a ')' before its ';'. The ranker is unsure of these, since in made-up slips any token may be the one that is lost.
func endings(p *propose.Problem) suggestions {
	last := p.File.TokenFrom(p.Error.At) - 1
	if last < 0 || last+1 == len(p.File.Tokens) {
		return nil
	}
	line, at := p.LineOf(last)
	rest := strings.Join(syntax.Texts(line.Tokens[at+1:]), "")
	next := p.File.Tokens[last+1]
	beginsStatement := next.Kind == syntax.Name || next.Kind == syntax.Keyword || next.Text == "}"
	insert := func(mark string, confidence float64) suggestions {
		changes := []rewrite.Change{{From: at + 1, To: at + 1, Insert: p.File.Language.Lex(mark)}}
		edits, title := p.Writer.Edits(line.Tokens, changes), p.Writer.Title(line.Tokens, changes)
		return suggestions{propose.Suggest(edits, title, "").AtLeast(confidence)}
	}
	switch {
	case strings.HasPrefix(p.Error.Message, "';' expected") && rest == "" && beginsStatement:
		return insert(";", certain)
	case strings.HasPrefix(p.Error.Message, "')' ") && rest == ";":
		return insert(")", probable)
	}
	return nil
}
