package slips

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"darn/analysis"
)

type kind uint8

const (
	mark kind = iota
	keyword
	name
	number
	literal        // a string
	openLiteral    // a string with no closing quote, which takes the rest of its line
	foreignComment // one that starts with "//" or "/*"
)

// token is a piece of code. The shared lexer will not do here, since it forgives what Python does not.
type token struct {
	analysis.Span
	text string
	kind kind
	// first says that it opens a line, and that no backslash joins that line to the one above.
	first bool
}

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

// in reports whether a token is one of some words, which have white space between them.
func (t token) in(words string) bool { return oneOf(t.text, words) }

func (t token) opens() bool  { return t.is("(", "[", "{") }
func (t token) closes() bool { return t.is(")", "]", "}") }

func (t token) isAtom() bool { return t.kind == name || t.kind == number || t.kind == literal }

func (t token) endsValue() bool   { return t.isAtom() || t.closes() }
func (t token) startsValue() bool { return t.isAtom() || t.opens() }

func oneOf(word, words string) bool {
	for other := range strings.FieldsSeq(words) {
		if other == word {
			return true
		}
	}
	return false
}

const keywords = `and as assert async await break class continue def del elif else except finally for from global if
	import in is lambda nonlocal not or pass raise return try while with yield`

var (
	partners = map[string]string{"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}

	numberPattern = regexp.MustCompile(
		`^(?:0[xX][\da-fA-F_]+|0[oObB][\d_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?(?:[jJ]\b)?)`)
	// Some of these belong to other languages.
	operatorPattern = regexp.MustCompile(
		`^(?:===|!==|\*\*=?|//=?|<<=?|>>=?|\.\.\.|->|&&|\|\||=[<>]|<>|[-+*/%&|^!=<>:@]=)`)
	quotePattern = regexp.MustCompile(`^(?i:[rubft]|[bft]r|r[bft])?("""|'''|"|')`)
)

func isWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Mn, unicode.Mc)
}

func lineEnd(text string, at int) int {
	if i := strings.IndexAny(text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(text)
}

// lex splits a text into tokens, and leaves out Python's own comments.
func lex(text string) (tokens []token) {
	at := len(text) - len(strings.TrimPrefix(text, analysis.ByteOrderMark))
	first := true
	depth := 0
	for at < len(text) {
		switch c := text[at]; {
		case c == ' ' || c == '\t' || c == '\f':
			at++
		case c == '\r' || c == '\n':
			first = true
			at++
		case c == '#':
			at = lineEnd(text, at)
		case strings.HasPrefix(text[at:], "\\\r\n"):
			at += 3
		case c == '\\' && at+1 < len(text) && lineEnd(text, at) == at+1:
			at += 2
		default:
			length, kind := scan(text[at:], first && depth <= 0)
			t := token{analysis.Span{Start: at, End: at + length}, text[at : at+length], kind, first}
			tokens = append(tokens, t)
			depth += nesting(t)
			first = false
			at = t.End
		}
	}
	return tokens
}

// nesting returns how a token changes the depth of brackets.
func nesting(t token) int {
	switch {
	case t.opens():
		return 1
	case t.closes():
		return -1
	}
	return 0
}

// scan measures the token with which a text begins.
func scan(text string, opensStatement bool) (length int, k kind) {
	if strings.IndexByte("()[]{},;", text[0]) >= 0 {
		return 1, mark
	}
	if start := text[:min(len(text), 5)]; strings.ContainsAny(start, `"'`) {
		if quote := quotePattern.FindStringSubmatch(start); quote != nil {
			return scanString(text, quote[0], quote[1])
		}
	}
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case isWordRune(r) && !unicode.IsDigit(r):
		word := text[:len(text)-len(strings.TrimLeftFunc(text, isWordRune))]
		if oneOf(word, keywords) {
			return len(word), keyword
		}
		return len(word), name
	case opensStatement && strings.HasPrefix(text, "//"):
		return lineEnd(text, 0), foreignComment
	case strings.HasPrefix(text, "/*") && strings.Contains(text[2:], "*/"):
		return strings.Index(text[2:], "*/") + 4, foreignComment
	}
	if digits := numberPattern.FindString(text); digits != "" {
		return len(digits), number
	}
	return max(len(operatorPattern.FindString(text[:min(len(text), 3)])), size), mark
}

// scanString measures a string. Its opening is its prefix and its quote.
func scanString(text, opening, quote string) (length int, k kind) {
	if isTemplate(opening) {
		if _, end, ok := fields(text, len(opening), quote); ok {
			return end, literal
		}
	}
	if end := closingQuote(text, len(opening), quote); end >= 0 {
		return end, literal
	}
	return len(strings.TrimRight(text[:lineEnd(text, 0)], " \t")), openLiteral
}

// closingQuote returns the offset after the quote that ends a string, or -1.
func closingQuote(text string, at int, quote string) int {
	for ; at < len(text); at++ {
		switch {
		case strings.HasPrefix(text[at:], "\\\r\n"):
			at += 2
		case text[at] == '\\':
			at++
		case strings.HasPrefix(text[at:], quote):
			return at + len(quote)
		case len(quote) == 1 && (text[at] == '\n' || text[at] == '\r'):
			return -1
		}
	}
	return -1
}

// opening returns a string's prefix with its quote, and the quote alone.
func (t token) opening() (opening, quote string) {
	match := quotePattern.FindStringSubmatch(t.text[:min(len(t.text), 5)])
	if match == nil {
		return "", ""
	}
	return match[0], match[1]
}

// content returns what is between a string's quotes.
func (t token) content() string {
	opening, quote := t.opening()
	if t.kind == openLiteral {
		return t.text[len(opening):]
	}
	return t.text[len(opening) : len(t.text)-len(quote)]
}

// isTemplate reports whether a string's opening is that of an f-string or a t-string.
func isTemplate(opening string) bool { return strings.ContainsAny(opening, "fFtT") }

// fields finds the code between an f-string's braces, and the string's end. It reads as Python 3.12 does, which lets
// that code use the string's own quote. It reports whether the braces and quotes all pair up.
func fields(text string, at int, quote string) (code []analysis.Span, end int, ok bool) {
	for at < len(text) {
		rest := text[at:]
		switch {
		case strings.HasPrefix(rest, quote):
			return code, at + len(quote), true
		case len(quote) == 1 && (rest[0] == '\n' || rest[0] == '\r'):
			return nil, 0, false
		case strings.HasPrefix(rest, "\\\r\n"):
			at += 3
		case strings.HasPrefix(rest, `\N{`) && strings.Contains(rest, "}"):
			at += strings.Index(rest, "}") + 1
		case strings.HasPrefix(rest, `\{`), strings.HasPrefix(rest, `\}`):
			at++
		case rest[0] == '\\', strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			at += 2
		case rest[0] == '}':
			return nil, 0, false
		case rest[0] == '{':
			codeEnd, fieldEnd := endOfField(text, at+1, quote)
			if fieldEnd < 0 {
				return nil, 0, false
			}
			code = append(code, analysis.Span{Start: at + 1, End: codeEnd})
			at = fieldEnd
		default:
			at++
		}
	}
	return nil, 0, false
}

// endOfField returns where the code of an f-string's field ends, and the offset after the field's '}' or else -1.
func endOfField(text string, at int, quote string) (codeEnd, fieldEnd int) {
	depth := 0
	for ; at < len(text); at++ {
		c := text[at]
		inCode := codeEnd == 0
		switch {
		case len(quote) == 1 && (c == '\n' || c == '\r'), !inCode && strings.HasPrefix(text[at:], quote):
			return 0, -1
		case inCode && (c == '"' || c == '\''):
			end := closingQuote(text, at+1, string(c))
			if end < 0 {
				return 0, -1
			}
			at = end - 1
		case c == '}' && depth == 0 && inCode:
			return at, at + 1
		case c == '}' && depth == 0:
			return codeEnd, at + 1
		case c == '{', inCode && (c == '(' || c == '['):
			depth++
		case c == '}', inCode && (c == ')' || c == ']'):
			depth--
		case inCode && depth == 0 && (c == ':' || c == '!' && !strings.HasPrefix(text[at:], "!=")):
			codeEnd = at
		}
	}
	return 0, -1
}
