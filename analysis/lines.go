package analysis

import (
	"sort"
	"strings"
)

// ByteOrderMark may open a file. It belongs to no token and takes up no column.
const ByteOrderMark = "\uFEFF"

// Lines indexes a text by line. "\n", "\r\n" and a lone "\r" each end one, for compilers and editors alike.
type Lines struct {
	text   string
	starts []int
}

// NewLines indexes text.
func NewLines(text string) Lines {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return Lines{text, starts}
}

// Count includes the empty line after a last line end.
func (l Lines) Count() int { return len(l.starts) }

// At returns the line that holds offset.
func (l Lines) At(offset int) int { return sort.SearchInts(l.starts, offset+1) - 1 }

// Span returns a line without its line end. A line past the last is the empty span at the end of the text.
func (l Lines) Span(line int) Span {
	whole := l.Whole(line)
	return Span{whole.Start, whole.Start + len(strings.TrimRight(l.text[whole.Start:whole.End], "\r\n"))}
}

// Whole returns a line with its line end.
func (l Lines) Whole(line int) Span {
	start := func(line int) int {
		if line >= len(l.starts) {
			return len(l.text)
		}
		return l.starts[line]
	}
	return Span{start(line), start(line + 1)}
}

// Text returns a line without its line end.
func (l Lines) Text(line int) string {
	span := l.Span(line)
	return l.text[span.Start:span.End]
}

// Indent returns the spaces and tabs that open a line.
func (l Lines) Indent(line int) string {
	text := l.Text(line)
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

// Ending returns the line end that the text uses first, for new lines to follow suit.
func (l Lines) Ending() string {
	if len(l.starts) == 1 {
		return "\n"
	}
	return l.text[l.Span(0).End:l.starts[1]]
}

// Plain returns text with its byte-order mark as spaces and each lone "\r" as "\n". Offsets are
// unchanged. Parsers and compilers disagree on how to count those two, so they are given this.
func (l Lines) Plain() []byte {
	plain := []byte(l.text)
	if strings.HasPrefix(l.text, ByteOrderMark) {
		copy(plain, "   ")
	}
	for _, start := range l.starts[1:] {
		plain[start-1] = '\n'
	}
	return plain
}
