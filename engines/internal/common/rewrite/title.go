package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// MaxQuote is how many characters of code a title quotes whole.
const MaxQuote = 70

// Title says what changes do, as in "Insert ';' after 'sum'".
func (w Writer) Title(line []syntax.Token, changes []Change) string {
	var parts []string
	for i, c := range changes {
		old, fresh := w.Quote(line[c.From:c.To]), w.Quote(c.Insert)
		switch {
		case old == fresh && len(parts)+len(changes)-i > 1: // it only puts a token back, and another says more
		case len(c.Insert) == 0:
			parts = append(parts, "remove "+old)
		case c.From < c.To:
			parts = append(parts, fmt.Sprintf("replace %s with %s", old, fresh))
		case c.From == 0:
			parts = append(parts, fmt.Sprintf("insert %s before %s", fresh, w.Quote(line[:1])))
		case closesString(line[:c.From]):
			parts = append(parts, fmt.Sprintf("insert %s after the string", fresh))
		default:
			parts = append(parts, fmt.Sprintf("insert %s after %s", fresh, w.Quote(line[c.From-1:c.From])))
		}
	}
	title := strings.Join(slices.Compact(parts), ", and ")
	return strings.ToUpper(title[:1]) + title[1:]
}

// closesString reports whether tokens end with a string's closing quote. Where strings come in pieces, a title
// would otherwise name that quote alone.
func closesString(tokens []syntax.Token) bool {
	closed := true
	for _, t := range tokens {
		if t.Text == `"` {
			closed = !closed
		}
	}
	return closed && tokens[len(tokens)-1].Text == `"`
}

// Quote writes tokens for a title.
func (w Writer) Quote(tokens []syntax.Token) string { return Quoted(w.Text(tokens)) }

// Quoted writes code for a title: on one line, in valid UTF-8, and not too long for a menu.
func Quoted(code string) string {
	text := []rune(strings.Join(strings.Fields(code), " "))
	if len(text) > MaxQuote {
		text = append(text[:MaxQuote-1], '…')
	}
	return "'" + string(text) + "'"
}
