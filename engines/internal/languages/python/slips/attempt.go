package slips

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"darn/analysis"
	"darn/engines/internal/common/feature"
)

// attempt is a broken statement, perhaps partly mended, as the rules see it. Offsets are in its own text.
type attempt struct {
	*program
	pairing
	index  int // of the statement in the program
	code   string
	tokens []token
	stuck  int // the token at which it stops being Python, which may be the one past the last; or -1
	why    objection
}

func (p *program) attempt(index int, code string) *attempt {
	a := &attempt{program: p, index: index, code: code, tokens: lex(code)}
	a.stuck, a.why = recognise(a.tokens)
	a.pairing = pair(a.tokens)
	return a
}

// steps asks the rules. A decisive one that applies is the only one that is heard.
func (a *attempt) steps() (found []step) {
	const longest = 2000
	decisiveRules := []func(*attempt) []step{pasted, comments, objections}
	rules := []func(*attempt) []step{
		quotes, braces, headers, loops, definitions, declarations, keywordSlips, operators, names, calls, assignments,
		colons, brackets, separators, prose,
	}
	for _, rule := range decisiveRules {
		if steps := rule(a); len(steps) > 0 {
			return steps
		}
	}
	if len(a.tokens) > longest || a.hasLookAlike() {
		return nil
	}
	for _, rule := range rules {
		found = append(found, rule(a)...)
	}
	return found
}

// hasLookAlike reports whether a pasted character, such as a curly quote, is at fault. Another source mends those.
func (a *attempt) hasLookAlike() bool {
	return slices.ContainsFunc(a.tokens, func(t token) bool {
		stray := t.kind == mark && t.text[0] >= utf8.RuneSelf && !t.in("² ³ √")
		return stray || t.kind == openLiteral && strings.ContainsAny(t.text, "“”‘’")
	})
}

// at returns a token, or an empty one at the end of the text if there is none.
func (a *attempt) at(i int) token {
	if i < 0 || i >= len(a.tokens) {
		return token{Span: analysis.Span{Start: len(a.code), End: len(a.code)}}
	}
	return a.tokens[i]
}

func (a *attempt) head() token   { return a.at(0) }
func (a *attempt) last() token   { return a.at(len(a.tokens) - 1) }
func (a *attempt) here() token   { return a.at(a.stuck) }
func (a *attempt) before() token { return a.at(a.stuck - 1) }
func (a *attempt) next() token   { return a.at(a.stuck + 1) }

// atEnd reports whether the statement ends too soon.
func (a *attempt) atEnd() bool { return a.stuck == len(a.tokens) }

// touches reports whether a token follows the one before it with no space.
func (a *attempt) touches(i int) bool { return i > 0 && a.at(i-1).End == a.at(i).Start }

// find returns the index of the first token from some index on that is outside all brackets and is one of some texts.
// It returns the number of tokens if there is none.
func (a *attempt) find(from int, texts ...string) int {
	for i := from; i < len(a.tokens); i++ {
		if a.tokens[i].is(texts...) && a.inside[i] < 0 {
			return i
		}
	}
	return len(a.tokens)
}

func (a *attempt) has(texts ...string) bool { return a.find(0, texts...) < len(a.tokens) }

// source returns the text of the tokens from one index up to, but not including, another.
func (a *attempt) source(from, to int) string {
	if to <= from {
		return ""
	}
	return a.code[a.at(from).Start:a.at(to-1).End]
}

// callee returns the name of the function in whose brackets a token stands, or "".
func (a *attempt) callee(i int) string {
	if opener := a.inside[i]; a.at(opener).is("(") && a.at(opener-1).kind == name {
		return a.at(opener - 1).text
	}
	return ""
}

// isKnown reports whether a token is a value that the program could use: anything but an undefined name.
func (a *attempt) isKnown(i int) bool {
	t := a.at(i)
	return t.kind != name || a.known[t.text] || a.at(i-1).is(".") || a.at(i+1).is(".", "(")
}

// valueEnd returns the index after the name or literal that starts at a token, with its calls and subscripts.
func (a *attempt) valueEnd(i int) int {
	r := recogniser{tokens: a.tokens, at: i}
	r.primary()
	return r.at
}

// valueStart returns the index of the first token of the value that ends just before an index.
func (a *attempt) valueStart(end int) int {
	i := end - 1
	for i > 0 {
		opener, paired := a.partner[i]
		switch {
		case a.at(i).closes() && paired:
			i = opener
		case a.at(i).opens() && a.at(i-1).endsValue(), a.at(i).is("."), a.at(i - 1).is("."):
			i--
		default:
			return i
		}
	}
	return max(i, 0)
}

// blockFollows reports whether the next statement is indented further than this one.
func (a *attempt) blockFollows() bool {
	next := a.index + 1
	return next < len(a.statements) && width(a.statements[next].indent) > width(a.statements[a.index].indent)
}

// newline starts a line at the statement's own indentation.
func (a *attempt) newline() string { return a.lines.Ending() + a.statements[a.index].indent }

// sibling returns the first word of the nearest statement at this one's level, above (-1) or below (1).
func (a *attempt) sibling(direction int) token {
	own := width(a.statements[a.index].indent)
	for i := a.index + direction; i >= 0 && i < len(a.statements); i += direction {
		if other := width(a.statements[i].indent); other == own {
			return a.statements[i].head()
		} else if other < own {
			break
		}
	}
	return token{}
}

func between(start, end int, text string) analysis.Edit {
	return analysis.Edit{Span: analysis.Span{Start: start, End: end}, Text: text}
}

func replace(t token, text string) analysis.Edit { return between(t.Start, t.End, text) }
func after(t token, text string) analysis.Edit   { return between(t.End, t.End, text) }
func before(t token, text string) analysis.Edit  { return between(t.Start, t.Start, text) }

// gap replaces the space before a token.
func (a *attempt) gap(i int, text string) analysis.Edit {
	return between(a.at(i-1).End, a.at(i).Start, text)
}

// drop removes the tokens from one index up to another, and the space that would be left over.
func (a *attempt) drop(from, to int) analysis.Edit {
	if from == 0 || to < len(a.tokens) && a.touches(to) == a.touches(from) || a.at(from-1).opens() {
		return between(a.at(from).Start, a.at(to).Start, "")
	}
	if a.touches(from) {
		return between(a.at(from).Start, a.at(to-1).End, "")
	}
	return between(a.at(from-1).End, a.at(to-1).End, "")
}

// swap is the step that replaces the tokens from one index up to another. A word gets the spaces that it needs.
func (a *attempt) swap(confidence float64, from, to int, text string) step {
	title := fmt.Sprintf("Replace %s with %s", quoted(a.source(from, to)), quoted(text))
	if oneOf(text, keywords) && a.touches(from) && !a.at(from-1).opens() {
		text = " " + text
	}
	if oneOf(strings.TrimSpace(text), keywords) && a.touches(to) && !a.at(to).is(":", "") {
		text += " "
	}
	return fix(confidence, title, between(a.at(from).Start, a.at(to-1).End, text))
}

// remove is the step that deletes the tokens from one index up to another.
func (a *attempt) remove(confidence float64, from, to int) step {
	return fix(confidence, "Remove "+quoted(a.source(from, to)), a.drop(from, to))
}

// insert is the step that puts a mark in front of a token, with the usual spacing.
func (a *attempt) insert(confidence float64, i int, text string) step {
	previous := a.at(i - 1)
	title := fmt.Sprintf("Insert %s after %s", quoted(text), quoted(previous.text))
	if previous.kind == literal {
		title = fmt.Sprintf("Insert %s after the string", quoted(text))
	}
	if !oneOf(text, ", : ) ] } ()") {
		text = " " + text
	}
	if a.touches(i) && a.at(i).startsValue() && !oneOf(text, ") ] } ()") {
		text += " "
	}
	return fix(confidence, title, after(previous, text))
}

// quoted writes code for a title or a sentence.
func quoted(code string) string {
	const longest = 50
	text := []rune(strings.Join(strings.Fields(code), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	return "'" + string(text) + "'"
}

// say formats a sentence, and quotes each piece of code in it.
func say(format string, code ...string) string {
	var words []any
	for _, c := range code {
		words = append(words, quoted(c))
	}
	return fmt.Sprintf(format, words...)
}

// isTypo reports whether a word is another with one slip of the fingers, capitals aside.
func isTypo(word, right string) bool {
	longer := float32(max(len(word), len(right)))
	return word != right && (1-feature.Similarity(word, right))*longer < 1.5
}
