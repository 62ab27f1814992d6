package propose

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// arguments supplies what a call leaves out. Beginners mostly pass a variable with the parameter's own name.
func arguments(s *scene) (ideas []idea) {
	if !s.is(explain.ArgumentCount) {
		return nil
	}
	for _, t := range s.file.Code[s.line].Tokens {
		callee, open := s.visible[t.Text], s.file.TokenFrom(t.Start)+1
		if callee.Role != syntax.Function || callee.At == t.Start || s.text(open) != "(" {
			continue
		}
		declaration := s.file.TokenFrom(callee.At) + 1
		parameters := slices.DeleteFunc(slices.Clone(s.file.Symbols), func(symbol syntax.Symbol) bool {
			i := s.file.TokenFrom(symbol.At)
			return i < declaration || i > s.closer(declaration, ")")
		})
		end := s.closer(open, ")")
		starts := []int{open + 1} // of each argument
		for i := open + 1; i < end; i++ {
			if s.text(i) == "," && s.opener(i, "(", ")") == open {
				starts = append(starts, i+1)
			}
		}
		if end == open+1 {
			starts = nil
		}
		if len(parameters) != len(starts)+1 || end == len(s.file.Tokens) {
			continue
		}
		for i, parameter := range parameters {
			own, inScope := s.visible[parameter.Name]
			if !inScope {
				continue
			}
			at, code := end, parameter.Name
			if i < len(starts) {
				at, code = starts[i], code+","
			} else if i > 0 {
				code = "," + code
			}
			passed := slices.Contains(syntax.Texts(s.file.Tokens[open:end]), parameter.Name)
			edits, title := s.change(at, 0, code)
			ideas = append(ideas, idea{edits, title, "", [3]float32{feature.Flag(passed), feature.Flag(own.Type == parameter.Type), feature.Flag(i == len(starts))}})
		}
	}
	return ideas
}
