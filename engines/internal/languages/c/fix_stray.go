package c

import (
	"fmt"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// commentMarks mends a comment that starts with backslashes, or with one slash.
func commentMarks(p *propose.Problem) suggestions {
	at := p.Token
	first, last := p.LineTokens()
	if at > first && !p.IsOneOf(at-1, ";", "{", "}", ")") || at < first || at+2 > last {
		return nil
	}
	mark := p.File.Tokens[at].Span
	switch {
	case p.TextOf(at, at+1) == `\\`:
		mark = p.SpanOf(at, at+1)
	case p.Text(at) != "/" || !p.IsOneOf(at-1, ";", "{", "}") || !p.IsKind(at+1, syntax.Name, syntax.Keyword):
		return nil
	}
	hint := fmt.Sprintf("'%s' does not start a comment.", p.File.Text[mark.Start:mark.End])
	return offer(propose.Replace(mark, "//"), "Start the comment with '//'", probable, hint, "'//' does.")
}

// loneNames deals with an unknown name that follows a whole statement and ends its line. A letter or two is a stray
// key, and 'print' is a call that was never finished.
func loneNames(p *propose.Problem) suggestions {
	const longestStray = 2
	at := p.Token
	_, last := p.LineTokens()
	isUnknown := p.Is(explain.UnknownName, explain.UnknownType) && p.Text(at) == p.Name
	startsStatement := p.IsKind(at+1, syntax.Name, syntax.Keyword) || p.IsOneOf(at+1, "{", "}")
	if !isUnknown || at != last || !p.IsOneOf(at-1, ";", "{", "}", ")") || !startsStatement {
		return nil
	}
	if p.Name == "print" {
		return refuse("'print' stands alone here, and "+p.Language.Title+" has no function of that name.",
			"To print, call 'printf' with the text in parentheses.")
	}
	followsHeading := p.IsOneOf(p.Opener(at-1, "(", ")")-1, "for", "if", "while")
	if len(p.Name) > longestStray || p.Text(at-1) == ")" && !followsHeading {
		return nil
	}
	hint := fmt.Sprintf("'%s' stands alone here, and nothing has that name.", p.Name)
	edits := p.RemoveStatement(p.File.Tokens[at].Span)
	return offer(edits, "Remove '"+p.Name+"'", evens, hint, "It may be a stray key.")
}
