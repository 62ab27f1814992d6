package site

import (
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// Program holds what is worked out once for all of a file's lines.
type Program struct {
	File *syntax.File
	Root *syntax.Node
	// Uses lists the indexes in File.Tokens at which each text stands.
	Uses map[string][]int

	writer rewrite.Writer
	runs   map[[3]string]int // how often each run of two or three tokens occurs
	lines  map[string]int    // how often each line occurs
}

// Study parses a file, and counts its tokens and lines.
func Study(file *syntax.File) (*Program, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	p := &Program{
		File:   file,
		Root:   root,
		Uses:   map[string][]int{},
		writer: rewrite.For(file),
		runs:   map[[3]string]int{},
		lines:  map[string]int{},
	}
	for i, t := range file.Tokens {
		p.Uses[t.Text] = append(p.Uses[t.Text], i)
		p.runs[[3]string{p.Text(i - 1), t.Text}]++
		p.runs[[3]string{p.Text(i - 2), p.Text(i - 1), t.Text}]++
	}
	for _, line := range file.Code {
		p.lines[joined(line.Tokens)]++
	}
	return p, nil
}

// Text returns the text of the file's token i, or nothing if there is no such token.
func (p *Program) Text(i int) string {
	if i < 0 || i >= len(p.File.Tokens) {
		return ""
	}
	return p.File.Tokens[i].Text
}

// DepthAt returns the depth of indentation of File.Code[index], or 0 if there is no such line.
func (p *Program) DepthAt(index int) int {
	if index < 0 || index >= len(p.File.Code) {
		return 0
	}
	return p.File.Code[index].Depth
}

// Step returns the white space by which the file first goes one level deeper.
func (p *Program) Step() string {
	code, lines := p.File.Code, p.File.Lines
	for i := 1; i < len(code); i++ {
		step, isDeeper := strings.CutPrefix(lines.Indent(code[i].Number), lines.Indent(code[i-1].Number))
		if isDeeper && step != "" && code[i].Depth == code[i-1].Depth+1 {
			return step
		}
	}
	return "    "
}

// Count says how often the file has a token, or a run of two or three.
func (p *Program) Count(texts ...string) int {
	if len(texts) == 1 {
		return len(p.Uses[texts[0]])
	}
	var run [3]string
	copy(run[:], texts)
	return p.runs[run]
}

// Copies counts the lines that have just these tokens.
func (p *Program) Copies(tokens []syntax.Token) int { return p.lines[joined(tokens)] }

func joined(tokens []syntax.Token) string { return strings.Join(syntax.Texts(tokens), " ") }
