package syntax

import (
	"bytes"
	"strings"
)

// longComment is the number of lines from which a run of Python comments is worth hiding.
const longComment = 30

// source returns the text that the parser is given, which has the same offsets. At each comment the Python grammar
// looks ahead over all that follow, so that 5,000 lines of them take seconds. A file with a long run has them blanked.
func (f *File) source() []byte {
	source := f.Lines.Plain()
	if f.Language != Python {
		return source
	}
	var comments []int // lines that look like one
	run, longest := 0, 0
	for i := range f.Lines.Count() {
		if text := strings.TrimSpace(f.Lines.Text(i)); strings.HasPrefix(text, "#") {
			comments, run, longest = append(comments, i), run+1, max(longest, run+1)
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
		if next := lexed.TokenFrom(span.Start); next == len(lexed.Tokens) || lexed.Tokens[next].Start >= span.End { // so it is in no string
			copy(source[span.Start:], bytes.Repeat([]byte(" "), span.End-span.Start))
		}
	}
	return source
}
