package lab

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// slip is a way to break a correct program, with how often each language's beginners make it. C's weights
// follow the counts of the repairs mined from students' fixes, with a floor for the rare ones. No such data
// was at hand for Python and Java, whose weights are estimates.
type slip struct {
	c, python, java int
	make            func(*corruptor) []analysis.Edits // every way to make it
}

var slips = []slip{
	{300, 0, 200, swap(";", "")},
	{0, 110, 0, swap(":", "")},
	{50, 100, 70, swap(")", "")},
	{15, 30, 20, swap(")", "))")},
	{15, 20, 20, swap("(", "")},
	{5, 20, 10, swap("]", "")},
	{3, 10, 5, swap("]", ")")},
	{35, 45, 20, swap(",", "")},
	{6, 5, 5, swap(",", ";")},
	{5, 6, 5, swap(",", ".")},
	{30, 0, 20, swap(";", ",")},
	{5, 0, 5, swap(";", ":")},
	{0, 10, 0, swap(":", ";")},
	{25, 0, 60, swap("}", "")},
	{30, 0, 25, swap("}", "}}")},
	{15, 0, 25, swap("{", "")},
	{20, 55, 40, swap("==", "=")},
	{5, 8, 8, swap("<=", "=<")},
	{3, 8, 5, swap(">=", "=>")},
	{0, 4, 0, swap("!=", "=!")},
	{8, 6, 6, swap("*", "")},
	{0, 12, 20, swap("+", "")},
	{6, 0, 0, swap("&", "%")},
	{5, 0, 0, swap("->", ".")},
	{6, 0, 4, swap("else if", "else")},
	{0, 15, 0, swap("elif", "else if")},
	{0, 8, 0, swap("elif", "else")},
	{0, 8, 0, swap("and", "&&")},
	{0, 6, 0, swap("or", "||")},
	{0, 4, 0, swap("not", "!")},
	{0, 10, 0, swap("+= 1", "++")},
	{0, 6, 0, swap("def", "")},
	{0, 5, 0, swap("in", "")},
	{0, 0, 20, swap("( )", "")},
	{0, 0, 8, swap("length", "length()")},
	{0, 0, 8, swap("new", "")},
	{0, 0, 6, swap("static", "")},
	{0, 0, 10, swap("= 0", "")},
	{25, 0, 35, swap("int", "")},
	{110, 130, 110, (*corruptor).misspell},
	{30, 50, 60, (*corruptor).recase},
	{40, 0, 15, (*corruptor).undeclare},
	{15, 35, 35, (*corruptor).unimport},
	{20, 45, 30, (*corruptor).unquote},
	{15, 20, 15, (*corruptor).typeset},
	{5, 0, 5, (*corruptor).uncloseComment},
	{0, 150, 0, (*corruptor).misindent},
	{0, 25, 0, (*corruptor).printStatement},
	{15, 15, 15, (*corruptor).unbracket},
}

type corruptor struct {
	file   *syntax.File
	random *rand.Rand
}

// corrupt makes one slip in a program. The same program and seed give the same one. The result may still build.
func corrupt(file *syntax.File, seed uint64) string {
	c := &corruptor{file, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(file.Text))), seed))}
	var urn []slip
	for _, s := range slips {
		weight := map[*syntax.Language]int{syntax.C: s.c, syntax.Python: s.python, syntax.Java: s.java}[file.Language]
		urn = append(urn, slices.Repeat([]slip{s}, weight)...)
	}
	for range 20 {
		if ways := pick(c, urn).make(c); len(ways) > 0 {
			return pick(c, ways).Apply(file.Text)
		}
	}
	return file.Text
}

func pick[T any](c *corruptor, from []T) T { return from[c.random.IntN(len(from))] }

func edit(start, end int, text string) analysis.Edits {
	return analysis.Edits{{Span: analysis.Span{Start: start, End: end}, Text: text}}
}

// swap writes one thing for a run of tokens.
func swap(run, text string) func(*corruptor) []analysis.Edits {
	want := strings.Fields(run)
	return func(c *corruptor) (ways []analysis.Edits) {
		tokens := c.file.Tokens
		for i := 0; i+len(want) <= len(tokens); i++ {
			if !slices.Equal(syntax.Texts(tokens[i:i+len(want)]), want) {
				continue
			}
			end := tokens[i+len(want)-1].End
			if text == "" && tokens[i].Kind == syntax.Keyword && strings.HasPrefix(c.file.Text[end:], " ") {
				end++ // or a line's indentation would change too
			}
			ways = append(ways, edit(tokens[i].Start, end, text))
		}
		return ways
	}
}

// eachToken offers a change to every token for which change has one.
func (c *corruptor) eachToken(change func(syntax.Token) string) (ways []analysis.Edits) {
	for _, t := range c.file.Tokens {
		if text := change(t); text != t.Text {
			ways = append(ways, edit(t.Start, t.End, text))
		}
	}
	return ways
}

// eachUse is eachToken for the words that do not declare something.
func (c *corruptor) eachUse(change func(word string) string) []analysis.Edits {
	return c.eachToken(func(t syntax.Token) string {
		declares := slices.ContainsFunc(c.file.Symbols, func(s syntax.Symbol) bool { return s.At == t.Start })
		if t.Kind != syntax.Name && t.Kind != syntax.Keyword || declares {
			return t.Text
		}
		return change(t.Text)
	})
}

func (c *corruptor) misspell() []analysis.Edits {
	return c.eachUse(func(word string) string {
		if len(word) < 3 {
			return word
		}
		i, letter := c.random.IntN(len(word)-1), string(rune('a'+c.random.IntN(26)))
		return pick(c, []string{
			word[:i+1] + word[i+2:], word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:], word[:i+1] + word[i:], word[:i+1] + letter + word[i+2:],
		})
	})
}

func (c *corruptor) recase() []analysis.Edits {
	return c.eachUse(func(word string) string {
		if lower := strings.ToLower(word); lower != word {
			return lower
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
}

func (c *corruptor) unquote() []analysis.Edits {
	return c.eachToken(func(t syntax.Token) string {
		if t.Kind < syntax.String {
			return t.Text
		}
		open := t.Text[:len(t.Text)-1]
		other := map[syntax.Kind]string{syntax.String: "'", syntax.Char: `"`}[t.Kind]
		return pick(c, []string{open, open, open, t.Text[1:], open + other})
	})
}

// typeset does what a word processor does.
func (c *corruptor) typeset() []analysis.Edits {
	return c.eachToken(func(t syntax.Token) string {
		switch {
		case t.Text[0] == '"' && t.Kind == syntax.String:
			return "“" + t.Text[1:len(t.Text)-1] + "”"
		case t.Text[0] == '\'' && t.Kind == syntax.Char:
			return "‘" + t.Text[1:len(t.Text)-1] + "’"
		case t.Text == "-":
			return "–"
		case t.Text == "=" && c.random.IntN(4) == 0:
			return pick(c, []string{"\u00a0=", "=\u200b"})
		}
		return t.Text
	})
}

func (c *corruptor) undeclare() (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		t := line.Tokens
		if line.Statement != syntax.Declaration || t[0].Kind != syntax.Keyword {
			continue
		}
		if whole := c.file.Lines.Whole(line.Number); len(t) == 3 {
			ways = append(ways, edit(whole.Start, whole.End, ""))
		}
		for i := 2; i+2 < len(t); i++ {
			if t[i].Text == "," && t[i+1].Kind == syntax.Name && strings.Contains(",;", t[i+2].Text) {
				ways = append(ways, edit(t[i].Start, t[i+1].End, ""))
			}
		}
	}
	return ways
}

func (c *corruptor) unimport() (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		if whole := c.file.Lines.Whole(line.Number); line.Statement == syntax.Import {
			ways = append(ways, edit(whole.Start, whole.End, ""))
		}
	}
	return ways
}

func (c *corruptor) uncloseComment() (ways []analysis.Edits) {
	if at := strings.LastIndex(c.file.Text, "*/"); at >= 0 {
		ways = append(ways, edit(at, at+2, ""))
	}
	return ways
}

func (c *corruptor) misindent() (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		start, indent := c.file.Lines.Span(line.Number).Start, c.file.Lines.Indent(line.Number)
		wrong := pick(c, []string{
			indent + " ", indent + "  ", indent + "    ", indent[min(len(indent), 1):], indent[min(len(indent), 4):],
			indent[min(len(indent), 4):], "", strings.Replace(indent, "    ", "\t", 1),
		})
		if wrong != indent {
			ways = append(ways, edit(start, start+len(indent), wrong))
		}
	}
	return ways
}

// withoutParentheses drops the pair that follows a line's first word and ends the line, but for its last mark.
func (c *corruptor) withoutParentheses(words ...string) (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		t := line.Tokens
		if last := t[len(t)-1].Text; last == "{" || last == ":" {
			t = t[:len(t)-1]
		}
		if n := len(t); n > 3 && slices.Contains(words, t[0].Text) && t[1].Text == "(" && t[n-1].Text == ")" {
			ways = append(ways, append(edit(t[0].End, t[1].End, " "), edit(t[n-1].Start, t[n-1].End, "")...))
		}
	}
	return ways
}

func (c *corruptor) printStatement() []analysis.Edits { return c.withoutParentheses("print") }

func (c *corruptor) unbracket() []analysis.Edits {
	if c.file.Language.Offside { // where the slip is a function with no parentheses
		return swap("( ) :", ":")(c)
	}
	return c.withoutParentheses("if", "while")
}
