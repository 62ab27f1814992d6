package syntax

import (
	"bytes"
	"strings"
)

// longComment is the number of lines from which a run of comments is worth hiding.
const longComment = 30

// source returns the text that the parser is given, which has the same offsets. A grammar with SlowComments takes
// seconds over 5,000 lines of comments, so in a file with a long run of them they are blanked.
func (f *File) source() []byte {
	source := f.Lines.Plain()
	for at, mask := range f.masks {
		source[at] = mask.As
	}
	if !f.Language.grammar.SlowComments {
		return source
	}
	var comments []int // lines that look like one
	run, longest := 0, 0
	for i := range f.Lines.Count() {
		if text := strings.TrimSpace(f.Lines.Text(i)); strings.HasPrefix(text, f.Language.LineComment) {
			comments = append(comments, i)
			run++
			longest = max(longest, run)
		} else if text != "" {
			run = 0
		}
	}
	if longest < longComment {
		return source
	}
	lexed := File{Tokens: f.Language.Lex(f.Text)}
	for _, line := range comments {
		span := f.Lines.Span(line)
		next := lexed.TokenFrom(span.Start)
		inString := next < len(lexed.Tokens) && lexed.Tokens[next].Start < span.End
		if !inString {
			copy(source[span.Start:], bytes.Repeat([]byte(" "), span.End-span.Start))
		}
	}
	return source
}
