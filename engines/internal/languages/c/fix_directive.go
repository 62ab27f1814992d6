package c

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// directives turns a '#' that starts a comment into '//', and mends a macro that is written as a declaration.
func directives(p *propose.Problem) suggestions {
	first, last := p.LineTokens()
	if hash := p.Find(first, "#"); hash <= last && (p.Is(badDirective) || hash > first) {
		return hashComment(p, hash, hash > first)
	}
	for i := first; i <= min(last, p.Token+1); i++ {
		if found := macroPunctuation(p, p.Text(i)); found != nil && p.IsKind(i, syntax.Name) {
			return found
		}
	}
	return nil
}

func hashComment(p *propose.Problem, hash int, followsCode bool) suggestions {
	directives := []string{"include", "define", "ifdef", "ifndef", "endif", "pragma", "undef", "else"}
	_, last := p.LineTokens()
	isMisspelt := len(propose.OneSlipFrom(p.Text(hash+1), directives)) > 0 || p.IsOneOf(hash+2, "<") ||
		p.Text(last) == ">"
	if followsCode && !p.IsOneOf(hash-1, ";", "{", "}", ")") || !followsCode && isMisspelt && hash < last {
		return nil
	}
	if followsCode && p.Token < hash-1 || !followsCode && p.IsKind(last, syntax.Number) && last == hash+3 {
		return nil
	}
	edits := propose.Replace(p.File.Tokens[hash].Span, "//")
	hint := fmt.Sprintf("'#' does not start a comment in %s.", p.Language.Title)
	return offer(edits, "Start the comment with '//'", probable, hint, "'//' does.")
}

// macroPunctuation takes the '=' and the ';' out of the definition of a constant.
func macroPunctuation(p *propose.Problem, name string) suggestions {
	for _, line := range p.File.Code[:p.Line+1] {
		tokens := line.Tokens
		if len(tokens) < 4 || tokens[0].Text+tokens[1].Text != "#define" || tokens[2].Text != name {
			continue
		}
		var edits analysis.Edits
		var marks []string
		if tokens[3].Text == "=" && len(tokens) > 4 {
			edits = propose.Replace(analysis.Span{Start: tokens[2].End, End: tokens[4].Start}, " ")
			marks = append(marks, "'='")
		}
		end := tokens[len(tokens)-1]
		if end.Text == ";" && strings.Count(p.File.Lines.Text(line.Number), ";") == 1 {
			edits = append(edits, propose.Replace(end.Span, "")...)
			marks = append(marks, "';'")
		}
		if edits == nil {
			return nil
		}
		extra := strings.Join(marks, " and ")
		hint := fmt.Sprintf("'%s' stands for the rest of line %d, punctuation included.", name, line.Number+1)
		title := fmt.Sprintf("Remove the %s from the definition of '%s'", extra, name)
		return offer(edits, title, usual, hint, "A '#define' has no '=' and no ';'.")
	}
	return nil
}
