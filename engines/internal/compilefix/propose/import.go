package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// SuggestImports offers each of several lines that would import what is missing. The most usual comes first.
func (p *Problem) SuggestImports(lines ...string) (found []Suggestion) {
	for i, code := range lines {
		edits, others := p.AddImport(code)
		rule := fmt.Sprint("last ", i)
		if others == 0 {
			rule = fmt.Sprint("only ", i)
		}
		found = append(found, Suggest(edits, "Add '"+code+"'", rule, feature.Log(others)))
	}
	const shortest = 3 // a shorter name, such as "e", is as often a variable that was never set
	if len(found) > 0 && len(p.Name) >= shortest {
		found[0] = found[0].AtLeast(0.6)
	}
	return found
}

// AddImport adds a line after the file's imports, and counts those.
func (p *Problem) AddImport(code string) (edits analysis.Edits, others int) {
	// The imports end at the first line that is neither one nor the module's docstring.
	end := slices.IndexFunc(p.File.Code, func(line syntax.Line) bool {
		if strings.HasPrefix(code, "#") && line.Statement == syntax.Import { // a directive goes with the others
			return line.Tokens[0].Text != "#"
		}
		return line.Statement != syntax.Import && line.Tokens[0].Kind != syntax.String
	})
	if end <= 0 {
		return p.AddLineAbove(p.File.Code[0], code), 0
	}
	return analysis.Edits{p.Writer.LineAfter(p.File.Code[end-1].Tokens, "", code)}, end
}
