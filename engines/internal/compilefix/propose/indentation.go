package propose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// indentation moves a line, or a line and its block, to a level that the lines around it use.
func indentation(s *scene) (ideas []idea) {
	if !s.file.Language.Offside || s.err.Phase != compiler.Parsing {
		return nil
	}
	code := s.file.Code
	for i := max(s.line-1, 0); i <= s.line; i++ {
		own := s.file.Lines.Indent(code[i].Number)
		// The block runs on while lines are indented at least as far as this one.
		end := i + 1
		for end < len(code) && strings.HasPrefix(s.file.Lines.Indent(code[end].Number), own) && (own != "" || s.width(code[end]) > 0) {
			end++
		}
		for _, level := range s.levels(i) {
			if level == own {
				continue
			}
			width := len(strings.ReplaceAll(level, "\t", "    "))
			variant := fmt.Sprint(i-s.line, " ", code[i].Tokens[0].Text == "else" || code[i].Tokens[0].Text == "elif", " ", cmp.Compare(width, s.width(code[i])))
			evidence := [3]float32{feature.Log(max(width-s.width(code[i]), s.width(code[i])-width))}
			if i > 0 {
				evidence[1] = feature.Log(width - s.width(code[i-1]))
			}
			if i+1 < len(code) {
				evidence[2] = feature.Log(width - s.width(code[i+1]))
			}
			number := code[i].Number + 1
			ideas = append(ideas, idea{s.reindent(code[i:i+1], own, level), fmt.Sprintf("Indent line %d by %s", number, spell(level)), variant, evidence})
			if end > i+1 {
				title := fmt.Sprintf("Indent line %d by %s, with the %d below it", number, spell(level), end-i-1)
				ideas = append(ideas, idea{s.reindent(code[i:end], own, level), title, "block " + variant, evidence})
			}
		}
	}
	return ideas
}

// levels returns the indentations that a line could have.
func (s *scene) levels(index int) []string {
	code, indent := s.file.Code, func(i int) string { return s.file.Lines.Indent(s.file.Code[i].Number) }
	opens := func(i int) bool { return code[i].Tokens[len(code[i].Tokens)-1].Text == ":" }
	step := "    "
	for i := len(code) - 1; i > 0; i-- {
		if more, deeper := strings.CutPrefix(indent(i), indent(i-1)); opens(i-1) && deeper && more != "" && (i < index-1 || i > index+1) {
			step = more
		}
	}
	levels := []string{""}
	if index > 0 && opens(index-1) {
		levels = []string{indent(index-1) + step}
	} else {
		for i, least := index-1, 1<<30; i >= 0; i-- {
			if width := s.width(code[i]); width < least {
				levels, least = append(levels, indent(i)), width
			}
		}
	}
	if index+1 < len(code) {
		if below := indent(index + 1); opens(index) {
			levels = append(levels, strings.TrimSuffix(below, step))
		} else {
			levels = append(levels, below)
		}
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

func (s *scene) reindent(lines []syntax.Line, from, to string) (edits analysis.Edits) {
	for _, line := range lines {
		start := line.Tokens[0].Start - len(s.file.Lines.Indent(line.Number))
		edits = append(edits, replace(analysis.Span{Start: start, End: start + len(from)}, to)...)
	}
	return edits
}

func spell(indent string) string {
	unit := "space"
	if strings.Contains(indent, "\t") {
		unit = "tab"
	}
	if len(indent) != 1 {
		unit += "s"
	}
	return fmt.Sprint(len(indent), " ", unit)
}
