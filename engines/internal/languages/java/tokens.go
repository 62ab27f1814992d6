package java

import (
	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// This file reads a line whose syntax is broken, where only the tokens can be trusted.

// onTokens makes a source for errors of syntax. Each way is asked about each token on the error's line, and the first
// answer stands.
func onTokens(name string, ways ...func(s *site, token int) suggestions) propose.Source {
	return propose.Source{Name: name, Suggest: func(p *propose.Problem) suggestions {
		if p.Error.Phase != compiler.Parsing {
			return nil
		}
		s := &site{Problem: p}
		line := p.File.Code[p.Line]
		first := p.File.TokenFrom(line.Span().Start)
		for _, way := range ways {
			for token := first; token < first+min(len(line.Tokens), longestLine); token++ {
				if found := way(s, token); found != nil {
					return found
				}
			}
		}
		return nil
	}}
}

// longestLine bounds the tokens that are looked at for one error.
const longestLine = 200

// is reports whether the tokens from one on are these. An empty text stands for any name.
func (s *site) is(token int, texts ...string) bool {
	for i, text := range texts {
		if text == "" && !s.isKind(token+i, syntax.Name) || text != "" && s.Text(token+i) != text {
			return false
		}
	}
	return true
}

func (s *site) isKind(token int, kind syntax.Kind) bool {
	return s.Text(token) != "" && s.File.Tokens[token].Kind == kind
}

// isType reports whether a token is a primitive type, or is written as a class is.
func (s *site) isType(token int) bool {
	text := s.Text(token)
	return oneOf(text, primitives) || s.isKind(token, syntax.Name) && text == capitalised(text)
}

// startsStatement reports whether a token is the first of a statement.
func (s *site) startsStatement(token int) bool { return token == 0 || oneOf(s.Text(token-1), "; { }") }

// endsValue reports whether an expression can end with a token.
func (s *site) endsValue(token int) bool {
	isWord := s.Text(token) != "" && !s.isKind(token, syntax.Punctuation) && !s.isKind(token, syntax.Keyword)
	return isWord || oneOf(s.Text(token), ") ]")
}

// statementEnd returns the next ';' from a token on, or -1.
func (s *site) statementEnd(token int) int {
	for ; token < len(s.File.Tokens); token++ {
		if s.Text(token) == ";" {
			return token
		}
	}
	return -1
}

// textOf returns the code from one token to another, both included.
func (s *site) textOf(first, last int) string {
	return s.File.Text[s.File.Tokens[first].Start:s.File.Tokens[last].End]
}

func (s *site) replaceTokens(first, last int, text string) analysis.Edit {
	return between(s.File.Tokens[first].Start, s.File.Tokens[last].End, text)
}

func (s *site) replaceToken(token int, text string) analysis.Edit {
	return s.replaceTokens(token, token, text)
}

// insertAt puts text straight before a token.
func (s *site) insertAt(token int, text string) analysis.Edit {
	return between(s.File.Tokens[token].Start, s.File.Tokens[token].Start, text)
}

// insertAfter puts text straight after a token.
func (s *site) insertAfter(token int, text string) analysis.Edit {
	return between(s.File.Tokens[token].End, s.File.Tokens[token].End, text)
}

// change suggests other code in place of the tokens from one to another.
func (s *site) change(why reason, confidence float64, first, last int, code string) suggestions {
	if first < 0 || last < first || last >= len(s.File.Tokens) {
		return nil
	}
	title := phrase("Change %s to %s", quote(s.textOf(first, last)), quote(code))
	return why.offer(confidence, title, s.replaceTokens(first, last, code))
}

// operandStart returns the first token of the name, number, call or group that ends at a token, or -1.
func (s *site) operandStart(last int) int {
	for {
		switch {
		case s.Text(last) == ")" || s.Text(last) == "]":
			open := s.Opener(last, map[string]string{")": "(", "]": "["}[s.Text(last)], s.Text(last))
			if open < 0 || !s.endsValue(open-1) {
				return open
			}
			last = open - 1
		case !s.endsValue(last) && s.Text(last) != "this":
			return -1
		case s.Text(last-1) == ".":
			last -= 2
		default:
			return last
		}
	}
}

// operandEnd returns the last token of the name, number, call or group that starts at a token, or -1.
func (s *site) operandEnd(first int) int {
	last := first
	if s.Text(first) == "(" {
		last = s.Closer(first, ")")
	}
	for last < len(s.File.Tokens) {
		switch s.Text(last + 1) {
		case "(":
			last = s.Closer(last+1, ")")
		case "[":
			last = s.Closer(last+1, "]")
		case ".":
			last += 2
		default:
			if !s.endsValue(last) {
				return -1
			}
			return last
		}
	}
	return -1
}
