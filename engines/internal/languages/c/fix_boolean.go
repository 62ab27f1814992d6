package c

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// booleans makes way for the bool, true and false that are keywords since C23.
func booleans(p *propose.Problem) suggestions {
	words := []string{"bool", "true", "false"}
	first, last := p.LineTokens()
	at := p.Find(max(first, p.Token-1), words...)
	rejected := p.Is(keywordAsName) || p.Says("expected identifier", "two or more data types", "cannot combine")
	if at > last || !rejected {
		return nil
	}
	hint := fmt.Sprintf("'%s' is part of the language since C23, so a program cannot define it.", p.Text(at))
	var edits analysis.Edits
	for _, span := range booleanDefinitions(p) {
		edits = append(edits, p.RemoveStatement(span)...)
	}
	if edits != nil {
		return offer(including(p, "stdbool", edits), "Use <stdbool.h> in place of the program's own definitions",
			usual, hint, "<stdbool.h> gives the same to older compilers.")
	}
	isType := p.IsOneOf(at-1, "int", "char", "short", "long")
	names := map[string]string{"bool": "flag", "true": "is_true", "false": "is_false"}
	if fresh := names[p.Text(at)]; isType && p.IsOneOf(at+1, "=", ";", ",", ")") && p.Counts[fresh] == 0 {
		title := fmt.Sprintf("Rename '%s' to '%s'", p.Text(at), fresh)
		return offer(p.RenameAll(at, fresh), title, probable, hint, "The variable needs another name.")
	}
	return nil
}

// ownBooleans are the usual ways to define them, with the spaces left out.
var ownBooleans = regexp.MustCompile(`^(?:typedef(?:unsigned|int|char|short|_Bool)+bool|` +
	`(?:typedef)?enum(?:\w*)\{false(?:=0)?,true(?:=1|=!false)?,?\}(?:bool)?|typedefenum\w+bool|` +
	`(?:static|const)*int(?:,?(?:true=1|false=0))+);$`)

// booleanDefinitions returns the statements that define bool, true or false as C23 does.
func booleanDefinitions(p *propose.Problem) (spans []analysis.Span) {
	for _, line := range p.File.Code {
		start := p.File.TokenFrom(line.Tokens[0].Start)
		end := min(p.Find(start, ";"), len(p.File.Tokens)-1)
		isCovered := slices.ContainsFunc(spans, line.Span().Touches)
		if !isCovered && ownBooleans.MatchString(strings.Join(syntax.Texts(p.File.Tokens[start:end+1]), "")) {
			spans = append(spans, p.SpanOf(start, end))
		}
	}
	return spans
}
