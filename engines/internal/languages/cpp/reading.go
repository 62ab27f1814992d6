package cpp

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/compilefix/propose"
)

// This file is the toolkit of C++'s sources of fixes. It reads tokens, since a slip often breaks the tree.

type (
	problem     = propose.Problem
	suggestions = []propose.Suggestion
)

const (
	certain  = propose.Certain
	usual    = propose.Usual
	probable = propose.Probable
	likely   = propose.Likely
)

var offer, refuse, quoted = propose.Offer, propose.Refuse, rewrite.Quoted

// run is the tokens from first to last. It is empty if last comes before first.
type run struct{ first, last int }

func (r run) empty() bool          { return r.last < r.first }
func (r run) single() bool         { return r.last == r.first }
func (r run) holds(token int) bool { return r.first <= token && token <= r.last }

// firstOf makes a source that gives the first answer of several.
func firstOf(ways ...func(*problem) suggestions) func(*problem) suggestions {
	return func(p *problem) suggestions {
		for _, way := range ways {
			if found := way(p); found != nil {
				return found
			}
		}
		return nil
	}
}

// code returns a run as it was written.
func code(p *problem, r run) string {
	if r.empty() || r.first < 0 || r.last >= len(p.File.Tokens) {
		return ""
	}
	return p.TextOf(r.first, r.last)
}

func replace(p *problem, first, last int, text string) analysis.Edits {
	return propose.Replace(p.SpanOf(first, last), text)
}

func before(p *problem, token int, text string) analysis.Edits {
	return propose.Insert(p.File.Tokens[token].Start, text)
}

func after(p *problem, token int, text string) analysis.Edits {
	return propose.Insert(p.File.Tokens[token].End, text)
}

// wrap puts text on both sides of a run.
func wrap(p *problem, r run, opening, closing string) analysis.Edits {
	return append(before(p, r.first, opening), after(p, r.last, closing)...)
}

// drop removes some tokens, and the space after them.
func drop(p *problem, first, last int) analysis.Edits {
	span := p.SpanOf(first, last)
	if sameLine(p, last, last+1) {
		span.End = p.File.Tokens[last+1].Start
	}
	return propose.Replace(span, "")
}

// dropLast removes some tokens, and the space before them.
func dropLast(p *problem, first, last int) analysis.Edits {
	span := p.SpanOf(first, last)
	if sameLine(p, first-1, first) {
		span.Start = p.File.Tokens[first-1].End
	}
	return propose.Replace(span, "")
}

// swap offers other code in place of some tokens.
func swap(p *problem, r run, text string, confidence float64, hint, advice string) suggestions {
	title := fmt.Sprintf("Replace %s with %s", quoted(code(p, r)), quoted(text))
	return offer(replace(p, r.first, r.last, text), title, confidence, hint, advice)
}

func lineNumber(p *problem, token int) int { return p.File.Lines.At(p.File.Tokens[token].Start) }

func sameLine(p *problem, a, b int) bool {
	return p.Text(a) != "" && p.Text(b) != "" && lineNumber(p, a) == lineNumber(p, b)
}

func isName(p *problem, token int) bool { return p.IsKind(token, syntax.Name) }

var builtInTypes = []string{"int", "long", "short", "char", "bool", "float", "double", "unsigned", "signed", "void",
	"auto"}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// closer returns the partner of an opening bracket, or the last token if it has none.
func closer(p *problem, open int) int {
	return min(p.Closer(open, closers[p.Text(open)]), len(p.File.Tokens)-1)
}

// angleEnd returns the token that closes a template's arguments, or -1 if the '<' at a token opens none.
func angleEnd(p *problem, open int) int {
	depth := 0
	for i := open; p.Text(open) == "<"; i++ {
		switch {
		case p.Text(i) == "<":
			depth++
		case p.IsOneOf(i, ">", ">>"):
			depth -= len(p.Text(i))
		case !p.IsKind(i, syntax.Name, syntax.Keyword, syntax.Number) && !p.IsOneOf(i, "::", ",", "*", "&"):
			return -1
		}
		if depth <= 0 {
			return i
		}
	}
	return -1
}

// isTemplate reports whether a token is a name that takes arguments between '<' and '>', and has them.
func isTemplate(p *problem, token int) bool {
	symbol, declared := p.Visible[p.Text(token)]
	isValue := declared && (symbol.Role == syntax.Variable || symbol.Role == syntax.Member)
	isKnown := declared && symbol.Role != syntax.Macro || slices.Contains(templateNames, p.Text(token)) ||
		p.IsOneOf(token, "static_cast", "dynamic_cast", "const_cast", "reinterpret_cast", "get", "max", "min")
	return isKnown && !isValue && angleEnd(p, token+1) >= 0
}

// startsOperand reports whether a token is a name, a literal or a word that begins a value.
func startsOperand(p *problem, token int) bool {
	return p.IsKind(token, syntax.Name, syntax.Number, syntax.String, syntax.Char) ||
		p.IsOneOf(token, "this", "sizeof", "static_cast", "dynamic_cast")
}

// operandFrom returns the operand that starts at a token, with its signs, calls, indexes and members.
func operandFrom(p *problem, first int) run {
	i := first
	for p.IsOneOf(i, "-", "+", "!", "not", "~", "*", "&", "++", "--", "::") {
		i++
	}
	switch {
	case p.Text(i) == "(":
		isCast := p.IsOneOf(i+1, builtInTypes...) && p.Text(i+2) != "("
		i = closer(p, i)
		if rest := operandFrom(p, i+1); isCast && !rest.empty() {
			return run{first, rest.last}
		}
	case !startsOperand(p, i) && (!p.IsOneOf(i, builtInTypes...) || p.Text(i+1) != "("):
		return run{first, first - 1}
	}
	for {
		isText := p.IsKind(i, syntax.String, syntax.Char)
		switch {
		case isTemplate(p, i):
			i = angleEnd(p, i+1)
		case p.Text(i+1) == "[" || p.Text(i+1) == "(" && !isText:
			i = closer(p, i+1)
		case p.IsOneOf(i+1, ".", "->", "::") && isName(p, i+2):
			i += 2
		case p.IsOneOf(i+1, "++", "--") && sameLine(p, i, i+1), p.IsKind(i, syntax.String) &&
			p.IsKind(i+1, syntax.String):
			i++
		default:
			return run{first, i}
		}
	}
}

// operandTo returns the operand that ends at a token, without any sign before it.
func operandTo(p *problem, last int) run {
	for i := last; i >= 0; {
		switch {
		case p.Text(i) == "]":
			i = p.Opener(i, "[", "]") - 1
		case p.Text(i) == ")":
			open := p.Opener(i, "(", ")")
			if open >= 0 && !isName(p, open-1) {
				return run{open, last}
			}
			i = open - 1
		case !startsOperand(p, i):
			i = -1
		case p.IsOneOf(i-1, ".", "->", "::"):
			i -= 2
		default:
			return run{i, last}
		}
	}
	return run{last + 1, last}
}

// statementAround returns the statement that holds a token, without its ';' and any heading such as an 'if'.
func statementAround(p *problem, token int) run {
	first := token
	for first > 0 && !endsClause(p, first-1) {
		first--
	}
	last := token
	for last < len(p.File.Tokens) && !p.IsOneOf(last, ";", "{", "}") {
		last++
	}
	return run{first, last - 1}
}

// endsClause reports whether a new statement may start after a token.
func endsClause(p *problem, token int) bool {
	if line, at := p.LineOf(token); line.Tokens[0].Text == "#" && at == len(line.Tokens)-1 {
		return true
	}
	switch p.Text(token) {
	case ")":
		return p.IsOneOf(p.Opener(token, "(", ")")-1, "if", "for", "while")
	case ":":
		return p.IsOneOf(token-1, "public", "private", "protected", "default") || p.Text(token-2) == "case"
	}
	return p.IsOneOf(token, ";", "{", "}", "else", "do")
}

// until returns the run from a token up to one of some marks outside any brackets, or up to the end of its own
// brackets or statement.
func until(p *problem, first int, marks ...string) run {
	i := first
	for ; p.Text(i) != "" && !p.IsOneOf(i, marks...) && !p.IsOneOf(i, ")", "]", "}", ";"); i++ {
		if closers[p.Text(i)] != "" {
			i = closer(p, i)
		} else if isTemplate(p, i) {
			i = angleEnd(p, i+1)
		}
	}
	return run{first, i - 1}
}

// split returns the parts between the marks, from a token to the end of its brackets or statement.
func split(p *problem, first int, mark string) (parts []run) {
	for part := until(p, first, mark); !part.empty(); part = until(p, part.last+2, mark) {
		parts = append(parts, part)
		if p.Text(part.last+1) != mark {
			break
		}
	}
	return parts
}

// argumentsOf returns what stands between the commas of a pair of parentheses.
func argumentsOf(p *problem, open int) []run { return split(p, open+1, ",") }

// nameToken returns the token of the name that the error is about, or -1 if it is not near the error.
func nameToken(p *problem) int {
	first, last := p.LineTokens()
	for _, from := range []int{p.Token, first} {
		if at := p.Find(from, p.Name); at <= last {
			return at
		}
	}
	return -1
}

// tokenOf returns the token at which a symbol is declared.
func tokenOf(p *problem, s syntax.Symbol) int { return p.File.TokenFrom(s.At) }
