package python

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/propose"
)

// indentation moves a line, or a line and its block, to a level that the lines around it use.
func indentation(p *propose.Problem) (found []propose.Suggestion) {
	if p.Error.Phase != compiler.Parsing {
		return nil
	}
	code := p.File.Code
	for i := max(p.Line-1, 0); i <= p.Line; i++ {
		own := p.File.Lines.Indent(code[i].Number)
		end := blockEnd(p, i)
		for _, level := range indentLevels(p, i) {
			needsBlock := slices.Contains([]string{"return", "yield", "break", "continue"}, code[i].Tokens[0].Text)
			if level == own || level == "" && needsBlock {
				continue
			}
			width := len(strings.ReplaceAll(level, "\t", "    "))
			shift := width - p.Width(code[i])
			isElse := code[i].Tokens[0].Text == "else" || code[i].Tokens[0].Text == "elif"
			rule := fmt.Sprint(i-p.Line, " ", isElse, " ", cmp.Compare(shift, 0))
			evidence := []float32{feature.Log(max(shift, -shift)), 0, 0}
			if i > 0 {
				evidence[1] = feature.Log(width - p.Width(code[i-1]))
			}
			if i+1 < len(code) {
				evidence[2] = feature.Log(width - p.Width(code[i+1]))
			}
			title := indentTitle(code[i].Number+1, level, shift)
			found = append(found, propose.Suggest(reindent(p, code[i:i+1], own, level), title, rule, evidence...))
			if end > i+1 {
				title += fmt.Sprintf(", with the %d below it", end-i-1)
				edits := reindent(p, code[i:end], own, level)
				found = append(found, propose.Suggest(edits, title, "block "+rule, evidence...))
			}
		}
	}
	return found
}

// blockEnd returns the index of the first code line after one that is indented less than it, or not at all.
func blockEnd(p *propose.Problem, index int) int {
	code := p.File.Code
	own := p.File.Lines.Indent(code[index].Number)
	for i := index + 1; i < len(code); i++ {
		indent := p.File.Lines.Indent(code[i].Number)
		if indent == "" || !strings.HasPrefix(indent, own) {
			return i
		}
	}
	return len(code)
}

// indentLevels returns the indentations that a line could have.
func indentLevels(p *propose.Problem, index int) []string {
	code := p.File.Code
	indent := func(i int) string { return p.File.Lines.Indent(code[i].Number) }
	opens := func(i int) bool { return code[i].Tokens[len(code[i].Tokens)-1].Text == ":" }
	step := "    "
	for i := len(code) - 1; i > 0; i-- {
		more, deeper := strings.CutPrefix(indent(i), indent(i-1))
		farFromError := i < index-1 || i > index+1
		if opens(i-1) && deeper && more != "" && farFromError {
			step = more
		}
	}
	levels := []string{""}
	if index > 0 && opens(index-1) {
		levels = []string{indent(index-1) + step}
	} else {
		least := math.MaxInt
		for i := index - 1; i >= 0; i-- {
			if width := p.Width(code[i]); width < least {
				levels = append(levels, indent(i))
				least = width
			}
		}
	}
	if index+1 < len(code) {
		below := indent(index + 1)
		if opens(index) {
			levels = append(levels, strings.TrimSuffix(below, step))
		} else {
			levels = append(levels, below)
		}
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

func reindent(p *propose.Problem, lines []syntax.Line, from, to string) (edits analysis.Edits) {
	for _, line := range lines {
		start := line.Tokens[0].Start - len(p.File.Lines.Indent(line.Number))
		edits = append(edits, propose.Replace(analysis.Span{Start: start, End: start + len(from)}, to)...)
	}
	return edits
}

// indentTitle says that a line gets an indentation, which shifts it by some columns.
func indentTitle(line int, indent string, shift int) string {
	switch {
	case shift >= 0:
		return fmt.Sprintf("Indent line %d by %s", line, describeIndent(indent))
	case indent == "":
		return fmt.Sprintf("Dedent line %d to the margin", line)
	}
	return fmt.Sprintf("Dedent line %d to %s", line, describeIndent(indent))
}

// describeIndent puts an indentation in words, such as "4 spaces".
func describeIndent(indent string) string {
	unit := "space"
	if strings.Contains(indent, "\t") {
		unit = "tab"
	}
	if len(indent) != 1 {
		unit += "s"
	}
	return fmt.Sprint(len(indent), " ", unit)
}
