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
		if !p.IsOneOf(i-1, "(", ",") {
			continue
		}
		name := i
		for p.IsOneOf(name, typeWords...) {
			name++
		}
		if _, declared := p.Visible[p.Text(name)]; !declared {
			continue
		}
		if name > i {
			types := analysis.Span{Start: p.File.Tokens[i].Start, End: p.File.Tokens[name].Start}
			edits = append(edits, propose.Replace(types, "")...)
		}
		if p.Text(name+1)+p.Text(name+2) == "[]" && p.IsOneOf(name+3, ",", ")") {
			edits = append(edits, propose.Replace(p.SpanOf(name+1, name+2), "")...)
		}
	}
	if edits == nil {
		return nil
	}
	const hint = "Types and empty brackets belong in a function's heading, and not in a call of it."
	return offer(edits, "Pass only the names to '"+callee.Name+"'", probable, hint, "Pass just the names.")
}

// meantComparisons holds C's comparison for each that it does not have.
var meantComparisons = map[string]string{
	"=<": "<=", "=>": ">=", "!==": "!=", "===": "==", "<>": "!=", "!>": "<=", "!<": ">=", "!>=": "<", "!<=": ">",
}

// comparisons mends each comparison from the error to the end of its line that is not written as C's are.
func comparisons(p *propose.Problem) suggestions {
	meant := func(i int) string { return meantComparisons[p.Text(i)+p.Text(i+1)] }
	start := p.Token - 1
	for start <= p.Token && meant(start) == "" { // gcc may point at the token before it
		start++
	}
	if meant(start) == "" || p.Opener(p.Token, "(", ")") < 0 {
		return nil
	}
	_, last := p.LineTokens()
	var edits analysis.Edits
	for i := start; i < last; i++ {
		if right := meant(i); right != "" {
			edits = append(edits, propose.Replace(p.SpanOf(i, i+1), right)...)
			i++
		}
	}
	if edits == nil {
		return nil
	}
	wrong, right := p.TextOf(start, start+1), meant(start)
	hint := fmt.Sprintf("'%s' is not one of %s's comparisons.", wrong, p.Language.Title)
	return offer(edits, fmt.Sprintf("Replace '%s' with '%s'", wrong, right), usual, hint, "Write '"+right+"'.")
}

// conditions mends an 'else' that has a condition.
func conditions(p *propose.Problem) suggestions {
	first, last := p.LineTokens()
	if p.Line > 0 && p.Token == first { // the error is at the start of the body
		first -= len(p.File.Code[p.Line-1].Tokens)
	}
	at := p.Find(first, "else")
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
		if i > 0 && p.File.Tokens[i-1].End == p.File.Tokens[i].Start && !p.IsKind(i-1, syntax.Punctuation) {
			return ""
		}
		return digitsThenName.FindString(p.File.Text[p.File.Tokens[i].Start:])
	}
	old := wordAt(p.Token)
	parts := digitsThenName.FindStringSubmatch(old)
	declaration := p.Token
	for declaration > 0 && !p.IsOneOf(declaration-1, ";", "{", "}", "(") {
		declaration--
	}
	declares := p.IsOneOf(p.Token-1, typeWords...) || p.Text(p.Token-1) == "," && p.IsOneOf(declaration, typeWords...)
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
