package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// quotings puts quotes around what was meant as text: an unknown name, an escape such as \n, or all the words
// that are given to a call.
func quotings(p *Problem) (found []Suggestion) {
	quote := func(first, last int, mark, rule string) {
		edits := append(Insert(p.File.Tokens[first].Start, mark), Insert(p.File.Tokens[last].End, mark)...)
		title := fmt.Sprintf("Put %s in quotes", p.Writer.Quote(p.File.Tokens[first:last+1]))
		before := p.Text(first - 1)
		afterOperator := feature.Flag(strings.ContainsAny(before, "=<>"))
		evidence := []float32{afterOperator, feature.Flag(before == "("), feature.Log(last - first)}
		found = append(found, Suggest(edits, title, rule, evidence...))
	}
	line, _ := p.LineOf(p.Token)
	usedAsValue := !strings.Contains("( [ . = ", p.Text(p.Token+1)+" ")
	switch {
	case p.Is(explain.UnknownName) && p.Text(p.Token) == p.Name && usedAsValue:
		if len(p.Name) == 1 && p.Language.CharacterLiterals {
			quote(p.Token, p.Token, "'", "letter")
		} else {
			quote(p.Token, p.Token, `"`, "word")
		}
	case p.Text(p.Token) == `\` && len(p.Text(p.Token+1)) == 1:
		quote(p.Token, p.Token+1, "'", "escape")
	}
	isCode := func(t syntax.Token) bool {
		_, declared := p.Visible[t.Text]
		return declared || strings.Contains(t.Text, `"`)
	}
	for i, t := range line.Tokens {
		open := p.File.TokenFrom(t.Start) + 1
		if !strings.HasPrefix(t.Text, "print") && t.Text != "input" || p.Text(open) != "(" {
			continue
		}
		n := p.Closer(open, ")") - open - 1
		if n > 1 && i+2+n < len(line.Tokens) && !slices.ContainsFunc(line.Tokens[i+2:i+2+n], isCode) {
			quote(open+1, open+n, `"`, "word")
		}
	}
	return found
}
