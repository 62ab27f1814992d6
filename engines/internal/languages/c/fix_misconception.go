package c

import (
	"fmt"
	"regexp"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

var typeWords = []string{"int", "char", "float", "double", "long", "unsigned"}

// declaredArguments mends a call that is written like its function's heading, with types and empty brackets.
func declaredArguments(p *propose.Problem) suggestions {
	open := p.Opener(p.Token, "(", ")")
	callee, known := p.Visible[p.Text(open-1)]
	if !p.Is("missing-value") || !known || callee.Role != syntax.Function {
		return nil
	}
	var edits analysis.Edits
	for i := open + 1; i < p.Closer(open, ")")-1; i++ {
		if !isOneOf(p, i-1, "(", ",") {
			continue
		}
		name := i
		for isOneOf(p, name, typeWords...) {
			name++
		}
		if _, declared := p.Visible[p.Text(name)]; !declared {
			continue
		}
		if name > i {
			types := analysis.Span{Start: p.File.Tokens[i].Start, End: p.File.Tokens[name].Start}
			edits = append(edits, propose.Replace(types, "")...)
		}
		if p.Text(name+1)+p.Text(name+2) == "[]" && isOneOf(p, name+3, ",", ")") {
			edits = append(edits, propose.Replace(spanOf(p, name+1, name+2), "")...)
		}
	}
	if edits == nil {
		return nil
	}
	const hint = "Types and empty brackets belong in a function's heading, and not in a call of it."
	return offer(edits, "Pass only the names to '"+callee.Name+"'", probable, hint, "Pass just the names.")
}

// conditions mends an 'else' that has a condition, and a comparison whose two signs are the wrong way round.
func conditions(p *propose.Problem) suggestions {
	first, last := lineTokens(p)
	if at := p.Token; p.Text(at-1) == "=" && isOneOf(p, at, "<", ">") && p.Opener(at, "(", ")") >= 0 {
		right := p.Text(at) + "="
		hint := fmt.Sprintf("'%s' is not one of C's comparisons.", textOf(p, at-1, at))
		title := fmt.Sprintf("Replace '%s' with '%s'", textOf(p, at-1, at), right)
		return offer(propose.Replace(spanOf(p, at-1, at), right), title, usual, hint, "Write '"+right+"'.")
	}
	if p.Line > 0 && p.Token == first { // the error is at the start of the body
		first -= len(p.File.Code[p.Line-1].Tokens)
	}
	at := find(p, first, "else")
	if at > last || p.Text(at+1) != "(" || !p.Is("missing-semicolon") || p.Closer(at+1, ")")+1 != p.Token {
		return nil
	}
	edits, title := p.ReplaceTokens(at+1, 0, "if")
	return offer(edits, title, likely, "'else' takes no condition.", "Write 'else if', or leave the condition out.")
}

var (
	digitsThenName = regexp.MustCompile(`^(\d+)_?([A-Za-z]\w*)`)
	ordinals       = map[string]string{"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth"}
)

// digitFirst renames a declared name that starts with a digit.
func digitFirst(p *propose.Problem) suggestions {
	wordAt := func(i int) string { // the digits and the letters may be tokens of their own
		if i > 0 && p.File.Tokens[i-1].End == p.File.Tokens[i].Start && !isKind(p, i-1, syntax.Punctuation) {
			return ""
		}
		return digitsThenName.FindString(p.File.Text[p.File.Tokens[i].Start:])
	}
	old := wordAt(p.Token)
	parts := digitsThenName.FindStringSubmatch(old)
	declaration := p.Token
	for declaration > 0 && !isOneOf(p, declaration-1, ";", "{", "}", "(") {
		declaration--
	}
	declares := isOneOf(p, p.Token-1, typeWords...) || p.Text(p.Token-1) == "," && isOneOf(p, declaration, typeWords...)
	if parts == nil || !declares {
		return nil
	}
	fresh := parts[2] + parts[1]
	for ordinal, word := range ordinals {
		if rest, ok := strings.CutPrefix(old, ordinal); ok {
			fresh = word + rest
		}
	}
	if p.Counts[fresh] > 0 {
		return nil
	}
	title := fmt.Sprintf("Rename '%s' to '%s'", old, fresh)
	var edits analysis.Edits
	for i := p.Token; i < len(p.File.Tokens); i++ {
		if wordAt(i) == old {
			start := p.File.Tokens[i].Start
			edits = append(edits, propose.Replace(analysis.Span{Start: start, End: start + len(old)}, fresh)...)
		}
	}
	return offer(edits, title, usual, "A name cannot start with a digit.", "")
}
