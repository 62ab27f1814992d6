package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/internal/grammar"
)

// Kind sorts tokens.
type Kind uint8

// The kinds of token. A quote that is never closed is Punctuation.
const (
	Punctuation Kind = iota
	Keyword
	Name
	Number
	String
	Char
)

// Token is a piece of code. Comments are not tokens.
type Token struct {
	analysis.Span
	Text string
	Kind Kind

	angle bool // it is a "<" or ">" around a template's arguments
}

// Texts returns the tokens' text.
func Texts(tokens []Token) []string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.Text
	}
	return texts
}

// Lex splits a fragment that need not parse, such as a line being written.
func (l *Language) Lex(text string) []Token { return l.markAngles(l.scan(text, nil), nil) }

// scan takes the parser's word for each token in known, which maps its start to its end, and splits
// the rest by pattern. Inside an error, tree-sitter skips characters and lumps others together.
func (l *Language) scan(text string, known map[int]int) []Token {
	var tokens []Token
	at := len(text) - len(strings.TrimPrefix(text, analysis.ByteOrderMark))
	// The pattern would look to the end again for each quote or comment that is never closed.
	lastClose := strings.LastIndex(text, "*/")
	openUntil := map[byte]int{}
	for at < len(text) {
		if strings.IndexByte(" \t\r\n\f\v", text[at]) >= 0 {
			at++
			continue
		}
		end, ok := known[at]
		if !ok {
			end, ok = simple(text, at)
		}
		if !ok && (at < openUntil[text[at]] || at+2 > lastClose && strings.HasPrefix(text[at:], "/*")) {
			end, ok = at+1, true
		}
		if !ok {
			match := l.grammar.Lexeme.FindStringSubmatchIndex(text[at:])
			end = at + match[1]
			if match[2] >= 0 {
				at = end
				continue
			}
			if lone := text[at:end]; lone == `"` || lone == "'" {
				openUntil[text[at]] = at + len(grammar.Unclosed.FindString(text[at:]))
			}
		}
		span := analysis.Span{Start: at, End: end}
		tokens = append(tokens, Token{Span: span, Text: text[at:end], Kind: l.kind(text[at:end])})
		at = end
	}
	return tokens
}

// simple finds the end of a bracket or a plain word, which are most tokens, without the cost of the pattern.
func simple(text string, at int) (end int, ok bool) {
	if strings.IndexByte("()[]{};,", text[at]) >= 0 {
		return at + 1, true
	}
	for end = at; end < len(text); end++ {
		c := text[end]
		if c == '"' && end > at && text[end-1] == 'R' { // it may open a raw string
			return end, false
		}
		if c|0x20 < 'a' || c|0x20 > 'z' {
			return end, end > at && c < utf8.RuneSelf && c != '_' && c != '$' && (c < '0' || c > '9')
		}
	}
	return end, true
}

func (l *Language) kind(text string) Kind {
	first, _ := utf8.DecodeRuneInString(text)
	last := text[len(text)-1]
	switch {
	case len(text) > 1 && last == '"':
		return String
	case len(text) > 1 && last == '\'':
		return Char
	case l.grammar.Keywords[text]:
		return Keyword
	case unicode.IsDigit(first) || first == '.' && len(text) > 1 && text[1] != '.':
		return Number
	case unicode.IsLetter(first) || first == '_' || first == '$':
		return Name
	}
	return Punctuation
}
