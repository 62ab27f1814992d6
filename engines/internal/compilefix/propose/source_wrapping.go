package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/rewrite"
)

// wrappings puts parentheses around a whole condition or all that is printed, and closes all of a line's
// brackets at once.
func wrappings(p *Problem) (found []Suggestion) {
	if p.Error.Phase != compiler.Parsing {
		return nil
	}
	for i := max(p.Line-1, 0); i <= p.Line; i++ {
		line := p.File.Code[i].Tokens
		end := len(line)
		if strings.Contains(";{:", line[end-1].Text) {
			end--
		}
		evidence := []float32{feature.Flag(i == p.Line), 0, 0}
		word := slices.IndexFunc(line, func(t syntax.Token) bool {
			return slices.Contains(p.Language.Parenthesised, t.Text)
		})
		if word >= 0 && word+1 < end && strings.Trim(p.File.Text[line[word].End:line[word+1].Start], " \t") == "" {
			opening := analysis.Span{Start: line[word].End, End: line[word+1].Start}
			if line[word].Kind == syntax.Keyword {
				opening.Start = opening.End
			}
			evidence[1] = feature.Flag(line[word+1].Text == "(")
			edits := append(Replace(opening, "("), Insert(line[end-1].End, ")")...)
			title := fmt.Sprintf("Put what follows '%s' in parentheses", line[word].Text)
			found = append(found, Suggest(edits, title, line[word].Text, evidence...))
		}
		if closers := unclosed(line[:end]); len(closers) > 0 {
			if end == len(line) && !p.File.Language.Offside {
				closers += ";"
			}
			changes := []rewrite.Change{{From: end, To: end, Insert: p.File.Language.Lex(closers)}}
			evidence[2] = feature.Log(len(closers))
			title := p.Writer.Title(line, changes)
			found = append(found, Suggest(p.Writer.Edits(line, changes), title, "close", evidence...))
		}
	}
	return found
}

// unclosed returns the parentheses and square brackets that would close those left open.
func unclosed(tokens []syntax.Token) (closers string) {
	for _, t := range tokens {
		if closer := map[string]string{"(": ")", "[": "]"}[t.Text]; closer != "" {
			closers = closer + closers
		} else if t.Text == ")" || t.Text == "]" {
			closers = strings.TrimPrefix(closers, t.Text)
		}
	}
	return closers
}
