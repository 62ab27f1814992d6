package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// Program holds what mutations share across a file's lines. It is not safe for concurrent use.
type Program struct {
	File *syntax.File
	// Lines is what every generator of patches knows of the file.
	Lines *site.Program

	weights  *Weights
	root     *syntax.Node
	uses     map[string][]int // each token's indexes in the file
	patterns map[string][]syntax.Token
}

// Study reads a file. Only Tweaks needs the weights.
func Study(file *syntax.File, w *Weights) (*Program, error) {
	lines, err := site.Study(file)
	if err != nil {
		return nil, err
	}
	return &Program{
		File: file, Lines: lines, weights: w, root: lines.Root, uses: lines.Uses, patterns: map[string][]syntax.Token{},
	}, nil
}

func (p *Program) text(i int) string { return p.Lines.Text(i) }

func (p *Program) depth(index int) int { return p.Lines.DepthAt(index) }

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
