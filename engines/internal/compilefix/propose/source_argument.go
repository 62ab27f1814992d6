package propose

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// arguments supplies what a call leaves out. Beginners mostly pass a variable with the parameter's own name.
func arguments(p *Problem) (found []Suggestion) {
	if !p.Is(explain.ArgumentCount) {
		return nil
	}
	for _, t := range p.File.Code[p.Line].Tokens {
		callee := p.Visible[t.Text]
		open := p.File.TokenFrom(t.Start) + 1
		if callee.Role != syntax.Function || callee.At == t.Start || p.Text(open) != "(" {
			continue
		}
		declaration := p.File.TokenFrom(callee.At) + 1
		parameters := slices.DeleteFunc(slices.Clone(p.File.Symbols), func(symbol syntax.Symbol) bool {
			i := p.File.TokenFrom(symbol.At)
			return i < declaration || i > p.Closer(declaration, ")")
		})
		end := p.Closer(open, ")")
		starts := []int{open + 1} // of each argument
		for i := open + 1; i < end; i++ {
			if p.Text(i) == "," && p.Opener(i, "(", ")") == open {
				starts = append(starts, i+1)
			}
		}
		if end == open+1 {
			starts = nil
		}
		if len(parameters) != len(starts)+1 || end == len(p.File.Tokens) {
			continue
		}
		for i, parameter := range parameters {
			own, inScope := p.Visible[parameter.Name]
			if !inScope {
				continue
			}
			at := end
			code := parameter.Name
			if i < len(starts) {
				at = starts[i]
				code += ","
			} else if i > 0 {
				code = "," + code
			}
			passed := slices.Contains(syntax.Texts(p.File.Tokens[open:end]), parameter.Name)
			edits, title := p.ReplaceTokens(at, 0, code)
			sameType := feature.Flag(own.Type == parameter.Type)
			last := feature.Flag(i == len(starts))
			found = append(found, Suggest(edits, title, "", feature.Flag(passed), sameType, last))
		}
	}
	return found
}
