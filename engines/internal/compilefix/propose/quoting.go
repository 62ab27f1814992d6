package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// quotings puts quotes around what was meant as text: an unknown name, an escape such as \n, or all the words
// that are given to a call.
func quotings(s *scene) (ideas []idea) {
	quote := func(first, last int, mark, variant string) {
		span := analysis.Span{Start: s.file.Tokens[first].Start, End: s.file.Tokens[last].End}
		before := s.text(first - 1)
		evidence := [3]float32{feature.Flag(strings.ContainsAny(before, "=<>")), feature.Flag(before == "("), feature.Log(last - first)}
		title := fmt.Sprintf("Put %s in quotes", s.writer.Quote(s.file.Tokens[first:last+1]))
		ideas = append(ideas, idea{append(insert(span.Start, mark), insert(span.End, mark)...), title, variant, evidence})
	}
	line, _ := s.lineOf(s.token)
	switch {
	case s.is(explain.UnknownName) && s.text(s.token) == s.Name && !strings.Contains("( [ . = ", s.text(s.token+1)+" "):
		if len(s.Name) == 1 && !s.file.Language.Offside {
			quote(s.token, s.token, "'", "letter")
		} else {
			quote(s.token, s.token, `"`, "word")
		}
	case s.text(s.token) == `\` && len(s.text(s.token+1)) == 1:
		quote(s.token, s.token+1, "'", "escape")
	}
	for i, t := range line.Tokens {
		open := s.file.TokenFrom(t.Start) + 1
		if !strings.HasPrefix(t.Text, "print") && t.Text != "input" || s.text(open) != "(" {
			continue
		}
		n := s.closer(open, ")") - open - 1
		if n > 1 && i+2+n < len(line.Tokens) && !slices.ContainsFunc(line.Tokens[i+2:i+2+n], func(t syntax.Token) bool {
			_, declared := s.visible[t.Text]
			return declared || strings.Contains(t.Text, `"`)
		}) {
			quote(open+1, open+n, `"`, "word")
		}
	}
	return ideas
}
