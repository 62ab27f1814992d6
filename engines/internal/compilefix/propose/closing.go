package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// closings ends a string or a comment that was left open, or starts a string that was only ended.
func closings(s *scene) []idea {
	if s.is(explain.UnclosedComment) {
		return s.closeComment()
	}
	var ideas []idea
	for _, line := range s.file.Code[max(s.line-1, 0) : s.line+1] {
		if i := slices.IndexFunc(line.Tokens, func(t syntax.Token) bool { return t.Text == `"` || t.Text == "'" }); i >= 0 {
			ideas = append(ideas, s.pairQuote(line, line.Tokens[i].Text[0])...)
		}
	}
	return ideas
}

func (s *scene) closeComment() []idea {
	start := s.err.At + max(strings.Index(s.file.Text[s.err.At:], "/*"), 0)
	line := s.file.Lines.Span(s.file.Lines.At(start))
	text := strings.TrimRight(s.file.Text[start:max(start, line.End)], " \t")
	end := start + len(text)
	if strings.HasSuffix(text, "/*") && len(text) > 2 {
		return []idea{{edits: replace(analysis.Span{Start: end - 2, End: end}, "*/"), title: "Replace '/*' with '*/'", variant: "comment"}}
	}
	return []idea{{edits: insert(end, " */"), title: "Close the comment with '*/'", variant: "comment"}}
}

// pairQuote tries a quote at each place on a line where a string could start or end. Any quote of the line may
// be the odd one, so it goes by characters and not tokens.
func (s *scene) pairQuote(line syntax.Line, quote byte) (ideas []idea) {
	const most = 12
	span := line.Span()
	text := s.file.Text[span.Start:span.End]
	other := map[byte]byte{'"': '\'', '\'': '"'}[quote]
	offer := func(edit analysis.Edit, title, variant string) {
		tokens := s.file.Language.Lex(analysis.Edits{edit}.Apply(text))
		texts := syntax.Texts(tokens)
		if slices.Contains(texts, `"`) || slices.Contains(texts, "'") {
			return
		}
		// Two values side by side mean that the quote is in the wrong place.
		clashes, quoted := 0, 0
		for i, t := range tokens {
			if t.Kind >= syntax.Name && syntax.EndsOperand(tokens, i-1) && (t.Kind >= syntax.String || tokens[i-1].Kind >= syntax.Name && i > 1) {
				clashes++
			}
			if t.Kind >= syntax.String {
				quoted += len(t.Text)
			}
		}
		brackets := slices.DeleteFunc(texts, func(text string) bool { return text == "{" || text == "}" })
		if clashes <= 1 {
			edit.Start, edit.End = span.Start+edit.Start, span.Start+edit.End
			evidence := [3]float32{feature.Log(clashes), feature.Log(syntax.Imbalance(brackets)), feature.Log(quoted)}
			ideas = append(ideas, idea{analysis.Edits{edit}, title, variant, evidence})
		}
	}
	for i := 1; i <= len(text); i++ {
		before, rest := text[:i], text[i:]
		at, inside := analysis.Span{Start: i, End: i}, strings.Count(before, string(quote))%2 == 1
		next := strings.TrimLeft(rest, " ")
		switch {
		case rest != "" && rest[0] == other:
			offer(analysis.Edit{Span: analysis.Span{Start: i, End: i + 1}, Text: string(quote)}, fmt.Sprintf("Replace %c with %c", other, quote), "matched")
		case inside && (rest == "" || strings.IndexByte(",);:+]&|", (next + " ")[0]) >= 0):
			variant := fmt.Sprintf("close %.1s %v", next, len(next) < len(rest) || strings.HasSuffix(before, " "))
			offer(analysis.Edit{Span: at, Text: string(quote)}, fmt.Sprintf("Close the string after '%s'", lastWord(before)), variant)
		case !inside && len(next) == len(rest) && strings.IndexByte("(,=+[", lastByte(strings.TrimRight(before, " "))) >= 0:
			offer(analysis.Edit{Span: at, Text: string(quote)}, fmt.Sprintf("Start the string after '%s'", lastWord(before)), "open")
		}
	}
	slices.SortStableFunc(ideas, func(a, b idea) int { return int(100 * (a.evidence[0] + a.evidence[1] - b.evidence[0] - b.evidence[1])) })
	return ideas[:min(len(ideas), most)]
}

func lastByte(text string) byte { return (" " + text)[len(text)] }

func lastWord(text string) string {
	words := strings.Fields(text)
	word := []rune(words[len(words)-1])
	return string(word[max(len(word)-12, 0):])
}
