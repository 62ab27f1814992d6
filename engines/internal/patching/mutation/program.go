package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// Program is what is worked out once for all of a file's lines. It is not safe for concurrent use.
type Program struct {
	File *syntax.File

	weights  *Weights
	root     *syntax.Node
	writer   rewrite.Writer
	uses     map[string][]int // each token's indexes in the file
	runs     map[[3]string]int
	lines    map[string]int
	patterns map[string][]syntax.Token
}

// Study reads a file. Only Tweaks needs the weights.
func Study(file *syntax.File, w *Weights) (p *Program, err error) {
	p = &Program{
		File: file, weights: w, writer: rewrite.For(file), uses: map[string][]int{}, runs: map[[3]string]int{},
		lines: map[string]int{}, patterns: map[string][]syntax.Token{},
	}
	for i, t := range file.Tokens {
		p.uses[t.Text] = append(p.uses[t.Text], i)
		p.runs[[3]string{p.text(i - 1), t.Text}]++
		p.runs[[3]string{p.text(i - 2), p.text(i - 1), t.Text}]++
	}
	for _, line := range file.Code {
		p.lines[strings.Join(syntax.Texts(line.Tokens), " ")]++
	}
	p.root, err = file.Tree()
	return p, err
}

func (p *Program) text(i int) string {
	if i < 0 || i >= len(p.File.Tokens) {
		return ""
	}
	return p.File.Tokens[i].Text
}

// Count says how often the file has a token, or a run of two or three.
func (p *Program) Count(texts ...string) int {
	if len(texts) == 1 {
		return len(p.uses[texts[0]])
	}
	var run [3]string
	copy(run[:], texts)
	return p.runs[run]
}

// Copies counts the lines that have just these tokens.
func (p *Program) Copies(tokens []syntax.Token) int {
	return p.lines[strings.Join(syntax.Texts(tokens), " ")]
}

// pythonWords lets one pattern serve every language.
var pythonWords = map[string]string{"&&": "and", "||": "or", "!": "not", "true": "True", "false": "False"}

// Code returns the tokens of some code that is written as in C, in the file's own language.
func (p *Program) Code(code string) []syntax.Token {
	tokens, ok := p.patterns[code]
	if ok {
		return tokens
	}
	for _, t := range p.File.Language.Lex(code) {
		if word := pythonWords[t.Text]; p.File.Language == syntax.Python && word != "" {
			t = syntax.Python.Lex(word)[0]
		}
		if t.Text != ";" || p.File.Language != syntax.Python {
			tokens = append(tokens, t)
		}
	}
	p.patterns[code] = slices.Clip(tokens)
	return p.patterns[code]
}

// among reports whether a word is in a list that spaces separate.
func among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }
