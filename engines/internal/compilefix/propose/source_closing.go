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
func closings(p *Problem) []Suggestion {
	if p.Is(explain.UnclosedComment) {
		return p.closeComment()
	}
	var found []Suggestion
	for _, line := range p.File.Code[max(p.Line-1, 0) : p.Line+1] {
		if i := slices.IndexFunc(line.Tokens, isLoneQuote); i >= 0 {
			found = append(found, p.pairQuote(line, line.Tokens[i].Text[0])...)
		}
	}
	return found
}

func isLoneQuote(t syntax.Token) bool { return t.Text == `"` || t.Text == "'" }

func (p *Problem) closeComment() []Suggestion {
	start := p.Error.At + max(strings.Index(p.File.Text[p.Error.At:], "/*"), 0)
	line := p.File.Lines.Span(p.File.Lines.At(start))
	text := strings.TrimRight(p.File.Text[start:max(start, line.End)], " \t")
	end := start + len(text)
	if strings.HasSuffix(text, "/*") && len(text) > 2 {
		edits := Replace(analysis.Span{Start: end - 2, End: end}, "*/")
		return []Suggestion{Suggest(edits, "Replace '/*' with '*/'", "comment")}
	}
	return []Suggestion{Suggest(Insert(end, " */"), "Close the comment with '*/'", "comment")}
}

// pairQuote tries a quote at each place on a line where a string could start or end. Any quote of the line may
// be the odd one, so it goes by characters and not tokens.
func (p *Problem) pairQuote(line syntax.Line, quote byte) (found []Suggestion) {
	const most = 12
	span := line.Span()
	text := p.File.Text[span.Start:span.End]
	other := map[byte]byte{'"': '\'', '\'': '"'}[quote]
	offer := func(start, end int, title, rule string) {
		tokens := p.File.Language.Lex(text[:start] + string(quote) + text[end:])
		clashes := adjacentValues(tokens)
		if slices.ContainsFunc(tokens, isLoneQuote) || clashes > 1 {
			return
		}
		quoted := 0
		for _, t := range tokens {
			if t.Kind >= syntax.String {
				quoted += len(t.Text)
			}
		}
		isBrace := func(text string) bool { return text == "{" || text == "}" }
		unbraced := slices.DeleteFunc(syntax.Texts(tokens), isBrace)
		edits := Replace(analysis.Span{Start: span.Start + start, End: span.Start + end}, string(quote))
		evidence := []float32{feature.Log(clashes), feature.Log(syntax.Imbalance(unbraced)), feature.Log(quoted)}
		found = append(found, Suggest(edits, title, rule, evidence...))
	}
	for i := 1; i <= len(text); i++ {
		before, rest := text[:i], text[i:]
		next := strings.TrimLeft(rest, " ")
		inside := strings.Count(before, string(quote))%2 == 1
		spaceFollows := len(next) < len(rest)
		couldEnd := rest == "" || strings.IndexByte(",);:+]&|", (next + " ")[0]) >= 0
		couldStart := !spaceFollows && strings.IndexByte("(,=+[", lastByte(strings.TrimRight(before, " "))) >= 0
		switch {
		case rest != "" && rest[0] == other:
			offer(i, i+1, fmt.Sprintf("Replace %c with %c", other, quote), "matched")
		case inside && couldEnd:
			rule := fmt.Sprintf("close %.1s %v", next, spaceFollows || strings.HasSuffix(before, " "))
			offer(i, i, fmt.Sprintf("Close the string after '%s'", lastWord(before)), rule)
		case !inside && couldStart:
			offer(i, i, fmt.Sprintf("Start the string after '%s'", lastWord(before)), "open")
		}
	}
	// Those that leave the fewest clashes and unpaired brackets come first.
	slices.SortStableFunc(found, func(a, b Suggestion) int {
		return int(100 * (a.Evidence[0] + a.Evidence[1] - b.Evidence[0] - b.Evidence[1]))
	})
	return found[:min(len(found), most)]
}

// adjacentValues counts the values that stand straight after another, as they do when a quote is in the wrong place.
func adjacentValues(tokens []syntax.Token) (n int) {
	for i, t := range tokens {
		if t.Kind < syntax.Name || !syntax.EndsOperand(tokens, i-1) {
			continue
		}
		if t.Kind >= syntax.String || tokens[i-1].Kind >= syntax.Name && i > 1 {
			n++
		}
	}
	return n
}

func lastByte(text string) byte { return (" " + text)[len(text)] }

func lastWord(text string) string {
	words := strings.Fields(text)
	word := []rune(words[len(words)-1])
	return string(word[max(len(word)-12, 0):])
}
