package guard

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// change is a patch as the tokens that it removes and adds, however widely its edits were drawn.
type change struct {
	file             *syntax.File
	edited           string // the whole new text
	oldText, newText string // of the lines that were read again
	hunks            []hunk
}

// hunk is one run of changed tokens.
type hunk struct {
	removed []syntax.Token
	added   []syntax.Token // whose spans are in the new text
	// The tokens around the hunk end and start at the two ends of gap, in the old text.
	gap analysis.Span
	// before is the text of the token before the hunk.
	before string
	// line holds the new tokens of the lines that the hunk is on.
	line []syntax.Token
	// indent is that of the first added token, if it starts a line.
	indent     string
	startsLine bool
}

func changeOf(file *syntax.File, edits analysis.Edits) change {
	// The edited lines are read again, from the token before them to the token after.
	lines := file.Lines
	first := max(file.TokenFrom(lines.Span(lines.At(edits[0].Start)).Start)-1, 0)
	last := min(file.TokenFrom(lines.Whole(lines.At(edits[len(edits)-1].End)).End)+1, len(file.Tokens))
	start, end := 0, len(file.Text)
	if first > 0 {
		start = file.Tokens[first].Start
	}
	if last < len(file.Tokens) {
		end = file.Tokens[last-1].End
	}
	c := change{file: file, edited: edits.Apply(file.Text), oldText: file.Text[start:end]}
	c.newText = c.edited[start : len(c.edited)-(len(file.Text)-end)]
	old, fresh := file.Tokens[first:last], c.lex(start)
	for _, d := range analysis.Diff(c.keys(file.Text, old), c.keys(c.edited, fresh)) {
		h := hunk{removed: old[d.Old.Start:d.Old.End], added: fresh[d.New.Start:d.New.End]}
		h.gap.End = len(file.Text)
		if i := first + d.Old.Start; i > 0 {
			h.gap.Start = file.Tokens[i-1].End
			h.before = file.Tokens[i-1].Text
		}
		if i := first + d.Old.End; i < len(file.Tokens) {
			h.gap.End = file.Tokens[i].Start
		}
		if len(h.added) > 0 {
			h.indent, h.startsLine = marginOf(c.edited, h.added[0].Start)
		}
		h.line = c.linesAround(fresh, d.New)
		c.hunks = append(c.hunks, h)
	}
	return c
}

// lex returns the tokens of the new lines, which start at an offset.
func (c change) lex(start int) []syntax.Token {
	text := strings.TrimPrefix(c.newText, analysis.ByteOrderMark)
	start += len(c.newText) - len(text)
	tokens := c.file.Language.Lex(text)
	for i := range tokens {
		tokens[i].Start += start
		tokens[i].End += start
	}
	return tokens
}

// keys returns what is compared of each token: its text and, where that is syntax, its indentation.
func (c change) keys(text string, tokens []syntax.Token) []string {
	keys := syntax.Texts(tokens)
	for i, t := range tokens {
		if indent, startsLine := marginOf(text, t.Start); startsLine && c.file.Language.Offside {
			keys[i] = "\n" + indent + t.Text
		}
	}
	return keys
}

// marginOf returns the white space before an offset, and whether that starts its line.
func marginOf(text string, at int) (indent string, startsLine bool) {
	before := strings.TrimRight(text[:at], " \t")
	isFirst := before == "" || before == analysis.ByteOrderMark
	return text[len(before):at], isFirst || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

// linesAround widens a range of tokens to whole lines.
func (c change) linesAround(tokens []syntax.Token, r analysis.Span) []syntax.Token {
	startsLine := func(i int) bool {
		_, starts := marginOf(c.edited, tokens[i].Start)
		return starts
	}
	for r.Start > 0 && (r.Start == len(tokens) || !startsLine(r.Start)) {
		r.Start--
	}
	for r.End < len(tokens) && !startsLine(r.End) {
		r.End++
	}
	return tokens[r.Start:r.End]
}

// adds reports whether the hunk brings one of some words, which it does not also remove.
func (h hunk) adds(words []string) bool { return count(h.added, words) > count(h.removed, words) }

func count(tokens []syntax.Token, words []string) (n int) {
	for _, t := range tokens {
		if slices.Contains(words, t.Text) {
			n++
		}
	}
	return n
}

// touches reports whether the change alters a part of the program, or the way in which that is reached.
func (c change) touches(parts []part) bool {
	for _, p := range parts {
		for _, h := range c.hunks {
			if h.alters(p.Span) || p.isStatement && c.extends(h, p.Span) {
				return true
			}
		}
	}
	return false
}

func (h hunk) alters(span analysis.Span) bool {
	if len(h.removed) == 0 {
		return span.Start < h.gap.Start && h.gap.End < span.End
	}
	return h.removed[0].Start < span.End && span.Start < h.removed[len(h.removed)-1].End
}

// extends reports whether a hunk beside a statement becomes part of it, or its condition.
func (c change) extends(h hunk, statement analysis.Span) bool {
	if c.file.Language.Offside { // a new condition would change the statement's indentation
		return h.gap.Start == statement.End && len(h.added) > 0 && !h.startsLine
	}
	if h.gap.End != statement.Start {
		return false
	}
	if len(h.added) == 0 {
		return !slices.Contains([]string{";", "{", "}"}, h.before)
	}
	return !slices.Contains([]string{";", "}"}, h.added[len(h.added)-1].Text)
}
