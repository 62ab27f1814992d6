package slips

import (
	"slices"
	"strings"

	"darn/analysis"
)

const (
	headerWords = "if elif else while for def class try except finally with"
	// statementWords never continue a line that is above them.
	statementWords = "def class while elif try except finally with return import break continue pass global raise"
)

// Builtins are the functions that beginners call without an import.
const Builtins = `print input int float str bool list dict set tuple len range map filter zip enumerate sorted reversed
	sum min max abs round pow divmod ord chr all any open type isinstance exit quit super format bin hex eval`

// statement is a logical line. One that has a bracket left open ends where its author most likely meant it to.
type statement struct {
	analysis.Span
	tokens []token
	indent string
	line   int // the number of its first line, from 0
}

func (s statement) head() token { return s.tokens[0] }
func (s statement) last() token { return s.tokens[len(s.tokens)-1] }

// opensBlock is also true of a line that has lost its colon.
func (s statement) opensBlock() bool {
	return s.last().is(":") || s.head().in(headerWords) && !isStatement(s.tokens)
}

func (s statement) mentions(word string) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool {
		return t.text == word || t.kind == literal && strings.Contains(t.text, "{"+word)
	})
}

// program is a text, divided into statements.
type program struct {
	text       string
	lines      analysis.Lines
	statements []statement
	known      map[string]bool // the names that are built in, or that something in the text seems to define
	arities    map[string]int  // how many parameters the text's own functions have, 'self' aside
}

func read(text string) *program {
	p := &program{text: text, lines: analysis.NewLines(text), known: map[string]bool{}, arities: map[string]int{}}
	for word := range strings.FieldsSeq(Builtins + " True False None self") {
		p.known[word] = true
	}
	for rest := lex(text); len(rest) > 0; {
		n := p.statementLength(rest)
		line := p.lines.At(rest[0].Start)
		span := analysis.Span{Start: rest[0].Start, End: rest[n-1].End}
		s := statement{Span: span, tokens: rest[:n:n], indent: p.lines.Indent(line), line: line}
		p.statements = append(p.statements, s)
		p.learn(s)
		rest = rest[n:]
	}
	return p
}

// learn notes the names that a statement defines. It goes by tokens, since the statement may be broken.
func (p *program) learn(s statement) {
	everyName := s.head().in("def class import from global function")
	binding := false // between 'for' and 'in', or 'lambda' and ':'
	assigned := 0    // the tokens before the last '='
	depth := 0
	for i, t := range s.tokens {
		depth += nesting(t)
		if t.is("=") && depth == 0 && !s.head().in("if elif while") {
			assigned = i
		}
	}
	for i, t := range s.tokens {
		binding = t.is("for", "lambda") || binding && !t.is("in", ":")
		isTarget := i < assigned && s.tokens[i+1].is("=", ",", ":", ")")
		if t.kind == name && (everyName || binding || isTarget || i > 0 && s.tokens[i-1].is("as")) {
			p.known[t.text] = true
		}
	}
	if s.head().is("def") && len(s.tokens) > 3 && !s.mentions("=") && !s.mentions("*") {
		parameters := split(s.tokens, pair(s.tokens), 2)
		if s.tokens[3].is("self") {
			parameters = parameters[min(1, len(parameters)):]
		}
		p.arities[s.tokens[1].text] = len(parameters)
	}
}

// statementLength counts the tokens of the statement with which some tokens begin.
func (p *program) statementLength(tokens []token) int {
	// A brace on a line of its own, under a header, is how another language opens a block.
	if n := len(p.statements); n > 0 && tokens[0].is("{") && p.statements[n-1].opensBlock() {
		if len(tokens) > 1 && tokens[1].first && !isStatement(tokens[:lengthByBrackets(tokens)]) {
			return 1
		}
	}
	balanced := lengthByBrackets(tokens)
	if balanced > 0 && isStatement(tokens[:balanced]) {
		return balanced
	}
	depth := 0
	for i, t := range tokens {
		if i > 0 && t.first && (depth <= 0 || !p.continues(tokens, i, balanced > i)) {
			return i
		}
		depth += nesting(t)
	}
	return len(tokens)
}

// lengthByBrackets counts the tokens up to the first line end at which no bracket is open, or gives 0 if there is none.
func lengthByBrackets(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		if i > 0 && t.first && depth <= 0 {
			return i
		}
		if i > 0 && t.first && t.kind == keyword && t.in(statementWords) {
			return 0
		}
		depth += nesting(t)
	}
	if depth > 0 {
		return 0
	}
	return len(tokens)
}

// continues guesses whether a line belongs to the broken statement above it, which has a bracket open.
func (p *program) continues(tokens []token, i int, closedLater bool) bool {
	head, previous, next := tokens[0], tokens[i-1], tokens[i]
	widthAt := func(t token) int { return width(p.lines.Indent(p.lines.At(t.Start))) }
	isHeader := head.in(headerWords)
	opensBlock := previous.is("{") && (i == 1 || tokens[i-2].endsValue() || tokens[i-2].in("else try finally :"))
	unfinished := previous.kind != literal && !previous.endsValue() && !previous.is(":") && previous.kind != openLiteral
	switch {
	case next.in(statementWords), opensBlock, isHeader && previous.is(":"):
		return false
	case next.closes() || next.is("and", "or"):
		return true
	case widthAt(next) > widthAt(head):
		return !isHeader || unfinished
	}
	return closedLater && (unfinished || next.kind == literal || next.kind == number)
}

// width measures an indentation as an editor shows it, with a tab stop every four columns.
func width(indent string) int { return columns(indent, 4) }

func columns(indent string, tab int) (n int) {
	for _, c := range indent {
		n++
		if c == '\t' {
			n = (n + tab - 1) / tab * tab
		}
	}
	return n
}

// pairing ties each bracket of a statement to its partner, of whatever shape.
type pairing struct {
	partner  map[int]int
	unpaired []int
	inside   []int // for each token and for the end, the innermost bracket that is open before it, or -1
}

func pair(tokens []token) pairing {
	p := pairing{partner: map[int]int{}}
	open := []int{-1}
	for i, t := range tokens {
		top := open[len(open)-1]
		p.inside = append(p.inside, top)
		switch {
		case t.opens():
			open = append(open, i)
		case t.closes() && top < 0:
			p.unpaired = append(p.unpaired, i)
		case t.closes():
			p.partner[i] = top
			p.partner[top] = i
			open = open[:len(open)-1]
		}
	}
	p.inside = append(p.inside, open[len(open)-1])
	p.unpaired = append(p.unpaired, open[1:]...)
	return p
}

// split returns the items that commas separate inside a bracket.
func split(tokens []token, p pairing, opener int) (items [][]token) {
	end, closed := p.partner[opener]
	if !closed || end < opener {
		end = len(tokens)
	}
	start := opener + 1
	for i := start; i <= end; i++ {
		if i < end && (!tokens[i].is(",") || p.inside[i] != opener) {
			continue
		}
		if i > start {
			items = append(items, tokens[start:i])
		}
		start = i + 1
	}
	return items
}
