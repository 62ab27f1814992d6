package syntax

import "darn/analysis"

// maxAngled bounds the tokens that are looked through for the end of a template's arguments.
const maxAngled = 100

// markAngles marks the "<" and ">" around the arguments of templates, and splits a ">>" that closes two. The parser
// has given the offsets of some. In a fragment or in broken code, the names of the library's templates must do.
func (l *Language) markAngles(tokens []Token, parsed map[int]bool) []Token {
	if len(l.grammar.Templates) == 0 {
		return tokens
	}
	marked := make([]Token, 0, len(tokens))
	until := -1 // the last token of the arguments that are being read
	for i, t := range tokens {
		if i > until && i > 0 && t.Text == "<" && l.grammar.Templates[tokens[i-1].Text] {
			until = i + closingAngle(tokens[i:min(i+maxAngled, len(tokens))])
		}
		t.angle = parsed[t.Start] || i <= until && (t.Text == "<" || t.Text == ">" || t.Text == ">>")
		if t.angle && t.Text == ">>" {
			first := analysis.Span{Start: t.Start, End: t.Start + 1}
			marked = append(marked, Token{Span: first, Text: ">", angle: true})
			t.Start++
			t.Text = ">"
		}
		marked = append(marked, t)
	}
	return marked
}

// closingAngle returns the index of the token that closes the first, or -1 if they are no template's arguments.
func closingAngle(tokens []Token) int {
	angles, brackets := 0, 0
	for i, t := range tokens {
		brackets += Opens(t.Text)
		switch t.Text {
		case "<":
			angles++
		case ">", ">>":
			angles -= len(t.Text)
		case ";", "{", "&&", "||", "<<", "?", "=":
			return -1
		}
		if brackets < 0 || angles < 0 {
			return -1
		}
		if angles == 0 {
			return i
		}
	}
	return -1
}
