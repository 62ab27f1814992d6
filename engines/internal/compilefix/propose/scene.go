package propose

import (
	"slices"
	"sync"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/macer"
)

// scene is what the sources are told.
type scene struct {
	explain.Explanation
	file    *syntax.File
	err     compiler.Error
	errs    []compiler.Error
	classes *macer.Weights
	writer  rewrite.Writer

	line       int // the index in file.Code of the error's line
	token      int // the index in file.Tokens of the token that it is about
	visible    map[string]syntax.Symbol
	unresolved func() []int   // see unresolvedUses
	counts     map[string]int // of each token's text
}

// newScene needs a file that has some code.
func newScene(file *syntax.File, errs []compiler.Error, index int, classes *macer.Weights) *scene {
	e := errs[index]
	s := &scene{
		Explanation: explain.Of(file.Language, e), file: file, err: e, errs: errs, classes: classes, writer: rewrite.For(file),
		line:  min(file.CodeFrom(file.Lines.At(e.At)), len(file.Code)-1),
		token: min(file.TokenFrom(e.At), len(file.Tokens)-1), counts: map[string]int{},
	}
	// javac points at the dot beside a name.
	for _, i := range []int{s.token, s.token + 1, s.token - 1} {
		if s.text(i) == s.Name && s.Name != "" {
			s.token = i
			break
		}
	}
	s.unresolved = sync.OnceValue(s.unresolvedUses)
	s.visible = file.Visible(file.Code[s.line].Span())
	for _, t := range file.Tokens {
		s.counts[t.Text]++
	}
	return s
}

// text returns a token's text, or "" past either end.
func (s *scene) text(i int) string {
	if i < 0 || i >= len(s.file.Tokens) {
		return ""
	}
	return s.file.Tokens[i].Text
}

func (s *scene) is(codes ...explain.Code) bool { return slices.Contains(codes, s.Code) }

// lineOf returns the code line that holds a token, and the token's index in it.
func (s *scene) lineOf(token int) (syntax.Line, int) {
	line := s.file.Code[s.file.CodeFrom(s.file.Lines.At(s.file.Tokens[token].Start))]
	return line, token - s.file.TokenFrom(line.Tokens[0].Start)
}

// change replaces n tokens, from one of the file's, with code.
func (s *scene) change(token, n int, code string) (analysis.Edits, string) {
	line, at := s.lineOf(token)
	changes := []rewrite.Change{{From: at, To: min(at+n, len(line.Tokens)), Insert: s.file.Language.Lex(code)}}
	return s.writer.Edits(line.Tokens, changes), s.writer.Title(line.Tokens, changes)
}

// above adds a line of code over another, at the same indentation.
func (s *scene) above(line syntax.Line, code string) analysis.Edits {
	return analysis.Edits{s.writer.LineBefore(line.Tokens, s.file.Lines.Indent(line.Number), code)}
}

func replace(span analysis.Span, text string) analysis.Edits {
	return analysis.Edits{{Span: span, Text: text}}
}

func insert(at int, text string) analysis.Edits {
	return replace(analysis.Span{Start: at, End: at}, text)
}

// width measures a line's indentation, with a tab stop every four columns.
func (s *scene) width(line syntax.Line) (columns int) {
	for _, r := range s.file.Lines.Indent(line.Number) {
		if columns++; r == '\t' {
			columns = (columns + 3) / 4 * 4
		}
	}
	return columns
}

// opener returns the unclosed bracket of a kind that is nearest before a token, or -1.
func (s *scene) opener(token int, opening, closing string) int {
	depth := 0
	for i := token - 1; i >= 0; i-- {
		if s.text(i) == closing {
			depth++
		} else if s.text(i) == opening {
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

// closer returns the partner of the opening bracket at a token, or the number of tokens if it has none.
func (s *scene) closer(token int, closing string) int {
	depth := 0
	for i := token; i < len(s.file.Tokens); i++ {
		if s.text(i) == s.text(token) {
			depth++
		} else if s.text(i) == closing {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(s.file.Tokens)
}
