package syntax

import (
	"fmt"
	"strings"

	"darn/analysis/internal/grammar"
)

const (
	// maxNesting bounds whatever walks a tree, up or down. An operator of a chain is one level, and an else-if two.
	maxNesting = grammar.MaxNesting
	// The Python grammar keeps each indentation in one byte, and past that it gives a wrong tree with no error.
	maxIndent, tabWidth = 255, 8
)

func (f *File) tooDeep(offset int) error {
	return fmt.Errorf("line %d is nested more than %d levels deep, counting each operator of a chain; split it up",
		f.Lines.At(offset)+1, maxNesting)
}

// Opens is 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func Opens(text string) int {
	switch text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// checkBrackets comes before the parser, for which each bracket that is never closed costs most of a kilobyte, and
// adds no depth to the tree. Most texts are cleared by counting, without the cost of telling code from strings.
func (f *File) checkBrackets() error {
	open := 0
	for i := 0; i < len(f.Text) && open <= maxNesting; i++ {
		open = max(open+Opens(f.Text[i:i+1]), 0)
	}
	if open <= maxNesting {
		return nil
	}
	open = 0
	for _, t := range f.Language.Lex(f.Text) {
		open = max(open+Opens(t.Text), 0)
		if open > maxNesting {
			return f.tooDeep(t.Start)
		}
	}
	return nil
}

// checkIndentation refuses a line that is indented too far for the parser, unless it continues another.
func (f *File) checkIndentation() error {
	if !f.Language.Offside {
		return nil
	}
	open, continued := 0, false
	for _, line := range f.Code {
		indent := f.Lines.Indent(line.Number)
		columns := len(indent) + (tabWidth-1)*strings.Count(indent, "\t")
		if open == 0 && !continued && columns > maxIndent {
			return fmt.Errorf("line %d is indented by more than %d columns, counting a tab as %d; split it up",
				line.Number+1, maxIndent, tabWidth)
		}
		for _, t := range line.Tokens {
			open = max(open+Opens(t.Text), 0)
			continued = t.Text == `\`
		}
	}
	return nil
}
