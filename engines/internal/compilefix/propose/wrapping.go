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
func wrappings(s *scene) (ideas []idea) {
	if s.err.Phase != compiler.Parsing {
		return nil
	}
	for i := max(s.line-1, 0); i <= s.line; i++ {
		line := s.file.Code[i].Tokens
		end := len(line)
		if strings.Contains(";{:", line[end-1].Text) {
			end--
		}
		evidence := [3]float32{feature.Flag(i == s.line)}
		words := []string{"if", "while", "switch", "printf"}
		if s.file.Language.Offside {
			words = []string{"print"}
		}
		word := slices.IndexFunc(line, func(t syntax.Token) bool { return slices.Contains(words, t.Text) })
		if word >= 0 && word+1 < end && strings.Trim(s.file.Text[line[word].End:line[word+1].Start], " \t") == "" {
			opening := analysis.Span{Start: line[word].End, End: line[word+1].Start}
			if line[word].Kind == syntax.Keyword {
				opening.Start = opening.End
			}
			evidence[1] = feature.Flag(line[word+1].Text == "(")
			edits := append(replace(opening, "("), insert(line[end-1].End, ")")...)
			ideas = append(ideas, idea{edits, fmt.Sprintf("Put what follows '%s' in parentheses", line[word].Text), line[word].Text, evidence})
		}
		if closers := unclosed(line[:end]); len(closers) > 0 {
			if end == len(line) && !s.file.Language.Offside {
				closers += ";"
			}
			changes := []rewrite.Change{{From: end, To: end, Insert: s.file.Language.Lex(closers)}}
			evidence[2] = feature.Log(len(closers))
			ideas = append(ideas, idea{s.writer.Edits(line, changes), s.writer.Title(line, changes), "close", evidence})
		}
	}
	return ideas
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
