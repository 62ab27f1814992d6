package lab

import (
	_ "embed"
	"encoding/json"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// slip is a way to break a correct program: either a run of tokens to replace with a text, or one of the methods.
type slip struct {
	Replace, With string
	Method        string
	// Weights says how often each language's beginners make it. A language that is not listed has no weight.
	Weights map[string]int
}

// In slips.json, C's weights follow the counts of the repairs mined from students' fixes, with a floor for the rare
// ones, and so do C++'s for the slips that C has too. No such data was at hand for the rest, which are estimates.
//
//go:embed slips.json
var slipsJSON []byte

var slips = func() (all []slip) {
	if err := json.Unmarshal(slipsJSON, &all); err != nil {
		panic(err) // the file is embedded, so any test of this package shows it
	}
	return all
}()

var slipMethods = map[string]func(*corruptor) []analysis.Edits{
	"misspell":        (*corruptor).misspell,
	"recase":          (*corruptor).recase,
	"undeclare":       (*corruptor).undeclare,
	"unimport":        (*corruptor).unimport,
	"unquote":         (*corruptor).unquote,
	"typeset":         (*corruptor).typeset,
	"uncloseComment":  (*corruptor).uncloseComment,
	"misindent":       (*corruptor).misindent,
	"printStatement":  (*corruptor).printStatement,
	"unbracket":       (*corruptor).unbracket,
	"endLine":         (*corruptor).endLine,
	"dedentBlock":     (*corruptor).dedentBlock,
	"dropDefinition":  (*corruptor).dropDefinition,
	"dropFunction":    (*corruptor).dropFunction,
	"dropOperand":     (*corruptor).dropOperand,
	"dropArgument":    (*corruptor).dropArgument,
	"dropHeader":      (*corruptor).dropHeader,
	"dropBody":        (*corruptor).dropBody,
	"leaveUnfinished": (*corruptor).leaveUnfinished,
	"garble":          (*corruptor).garble,
}

// ways lists every way to make the slip in a program.
func (s slip) ways(c *corruptor) []analysis.Edits {
	if s.Method != "" {
		return slipMethods[s.Method](c)
	}
	return c.swap(s.Replace, s.With)
}

type corruptor struct {
	file   *syntax.File
	random *rand.Rand
}

// corrupt makes one slip in a program. The same program and seed give the same one. The result may still build,
// and is the program itself if no slip has a weight for its language.
func corrupt(file *syntax.File, seed uint64) string {
	c := &corruptor{file, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(file.Text))), seed))}
	var weighted []slip
	for _, s := range slips {
		weighted = append(weighted, slices.Repeat([]slip{s}, s.Weights[file.Language.Name])...)
	}
	if len(weighted) == 0 {
		return file.Text
	}
	for range 20 {
		if ways := pick(c, weighted).ways(c); len(ways) > 0 {
			return pick(c, ways).Apply(file.Text)
		}
	}
	return file.Text
}

func pick[T any](c *corruptor, from []T) T { return from[c.random.IntN(len(from))] }

func edit(start, end int, text string) analysis.Edits {
	return analysis.Edits{{Span: analysis.Span{Start: start, End: end}, Text: text}}
}

// swap lists the ways to replace a run of tokens with a text.
func (c *corruptor) swap(run, text string) (ways []analysis.Edits) {
	want := strings.Fields(run)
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
		i := c.random.IntN(len(word) - 1)
		letter := string(rune('a' + c.random.IntN(26)))
		return pick(c, []string{
			word[:i+1] + word[i+2:],                             // a letter dropped
			word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:], // two letters swapped
			word[:i+1] + word[i:],                               // a letter doubled
			word[:i+1] + letter + word[i+2:],                    // a letter replaced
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

// typeset brings in the curly quotes, dashes and odd spaces of a word processor.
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
		if len(t) == 3 {
			whole := c.file.Lines.Whole(line.Number)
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

func (c *corruptor) unimport() []analysis.Edits {
	return c.dropLines(func(_ int, line syntax.Line) bool { return line.Statement == syntax.Import })
}

// endLine leaves a mark at the end of a line that needs none.
func (c *corruptor) endLine() (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		if end := line.Span().End; line.Statement == syntax.Expression || line.Statement == syntax.Return {
			ways = append(ways, edit(end, end, pick(c, []string{":", ":", ":", ".", ")"})))
		}
	}
	return ways
}

// dedentBlock puts all of a block's lines level with the line that opens it.
func (c *corruptor) dedentBlock() (ways []analysis.Edits) {
	code := c.file.Code
	indent := func(i int) string { return c.file.Lines.Indent(code[i].Number) }
	for i := 0; i+1 < len(code); i++ {
		extra := len(indent(i+1)) - len(indent(i))
		var edits analysis.Edits
		for j := i + 1; extra > 0 && j < len(code) && len(indent(j)) >= len(indent(i+1)); j++ {
			start := c.file.Lines.Span(code[j].Number).Start
			edits = append(edits, edit(start, start+extra, "")...)
		}
		if len(edits) > 0 {
			ways = append(ways, edits)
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

// withoutParentheses drops the parentheses that run from a line's first word to its end, or to a last '{' or ':'.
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
		return c.swap("( ) :", ":")
	}
	return c.withoutParentheses("if", "while")
}
