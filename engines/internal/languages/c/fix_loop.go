package c

import (
	"fmt"
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// loopHeads mends a 'for' that has only a condition, and one that steps an unknown name in place of its counter.
func loopHeads(p *propose.Problem) suggestions {
	open := p.Opener(p.Token, "(", ")")
	if p.Text(open-1) != "for" {
		return nil
	}
	end := p.Closer(open, ")")
	if p.Is(explain.UnknownName) {
		return counterStep(p, open, end)
	}
	compares := p.Find(open, "<", ">", "<=", ">=", "==", "!=") < end
	if !p.Is("missing-semicolon") || !compares || p.Find(open, ";", ",", "=", "++", "--", ":") < end {
		return nil
	}
	edits, title := p.ReplaceTokens(open-1, 1, "while")
	return offer(edits, title, likely, "A 'for' has three parts, and this one has only a condition.",
		"That is how a 'while' is written.")
}

// counterStep steps the one counter that a loop's heading sets and never changes.
func counterStep(p *propose.Problem, open, end int) suggestions {
	condition := p.Find(open, ";")
	step := p.Find(condition+1, ";")
	isStepped := p.IsOneOf(p.Token+1, "++", "--", "+=", "-=") || p.IsOneOf(p.Token-1, "++", "--")
	if p.Token < step || end >= len(p.File.Tokens) || !isStepped {
		return nil
	}
	var idle []string
	for i := open + 1; i < condition; i++ {
		if p.IsKind(i, syntax.Name) && p.Text(i+1) == "=" && p.Find(step, p.Text(i)) > end {
			idle = append(idle, p.Text(i))
		}
	}
	if len(idle) != 1 || slices.Contains(idle, p.Name) {
		return nil
	}
	edits, title := p.ReplaceTokens(p.Token, 1, idle[0])
	hint := fmt.Sprintf("'%s' is not known here, and this loop never changes its own counter.", p.Name)
	return offer(edits, title, probable, hint, fmt.Sprintf("That is '%s'.", idle[0]))
}
