package survey

import (
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"darn/analysis"
	"darn/analysis/internal/toolchain"
)

// File is a source or a header as the preprocessor meets it.
type File struct {
	text       string // with spaces in place of its comments
	directives []directive
	// Conditionals are the parts between an #if and its #endif, but for an include guard.
	Conditionals []Conditional
}

// Conditional is code that the compiler may skip.
type Conditional struct {
	analysis.Span
	Macros []string // those that its conditions name
}

type directive struct {
	at             int
	word, argument string
}

var (
	directiveLine = regexp.MustCompile(`^[ \t]*#[ \t]*(\w+)[ \t]*(.*)`)
	identifier    = regexp.MustCompile(`\b[A-Za-z_]\w*`)
)

// Scan reads a text.
func Scan(text string) *File {
	f := &File{text: withoutComments(analysis.NewLines(text).Plain())}
	at := 0
	for line := range strings.Lines(f.text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			if match := directiveLine.FindStringSubmatch(line); match != nil {
				f.directives = append(f.directives, directive{at, match[1], strings.TrimSpace(match[2])})
			}
		}
		at += len(line)
	}
	f.findConditionals()
	return f
}

func withoutComments(text []byte) string {
	original := string(text)
	for i := 0; i < len(text); i++ {
		closer := ""
		switch {
		case text[i] == '"' || text[i] == '\'':
			i = closingQuote(original, i)
		case strings.HasPrefix(original[i:], "//"):
			closer = "\n"
		case strings.HasPrefix(original[i:], "/*"):
			closer = "*/"
		}
		if closer == "" {
			continue
		}
		inside, _, _ := strings.Cut(original[i+2:], closer)
		for end := min(i+2+len(inside)+len(closer), len(text)); i < end; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
		i--
	}
	return string(text)
}

// closingQuote returns where a quotation ends, which is at the end of its line if it is never closed.
func closingQuote(text string, start int) int {
	i := start + 1
	for ; i < len(text) && text[i] != text[start] && text[i] != '\n'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return min(i, len(text)-1)
}

func (f *File) findConditionals() {
	var open []Conditional
	for i, d := range f.directives {
		macros := func() []string { return identifier.FindAllString(d.argument, -1) }
		switch {
		case strings.HasPrefix(d.word, "if") && f.isGuard(i):
			open = append(open, Conditional{Span: analysis.Span{Start: -1}})
		case strings.HasPrefix(d.word, "if"):
			open = append(open, Conditional{analysis.Span{Start: d.at}, macros()})
		case len(open) == 0:
		case strings.HasPrefix(d.word, "elif"):
			open[len(open)-1].Macros = append(open[len(open)-1].Macros, macros()...)
		case d.word == "endif":
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			closed.End = d.at
			if closed.Start >= 0 {
				f.Conditionals = append(f.Conditionals, closed)
			}
		}
	}
}

// isGuard reports whether a condition opens the file, and tests the macro that the next line defines.
func (f *File) isGuard(i int) bool {
	isFirst := i == 0 || i == 1 && f.directives[0].word == "pragma"
	if !isFirst || i+2 >= len(f.directives) || f.directives[i+1].word != "define" {
		return false
	}
	macro := identifier.FindString(f.directives[i+1].argument)
	return strings.Contains(f.directives[i].argument, macro) && f.directives[i+2].word != "else" &&
		(f.directives[i+2].word != "endif" || i+3 == len(f.directives))
}

// Directives returns the lines that decide which headers are included.
func (f *File) Directives() string {
	var all strings.Builder
	for _, d := range f.directives {
		all.WriteString(d.word + " " + d.argument + "\n")
	}
	return all.String()
}

// Includes yields the offset and the name of each include.
func (f *File) Includes() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, d := range f.directives {
			if d.word == "include" && !yield(d.at, strings.Trim(d.argument, `<>"`)) {
				return
			}
		}
	}
}

// Defines reports whether the file has a #define of a macro.
func (f *File) Defines(macro string) bool {
	return slices.ContainsFunc(f.directives, func(d directive) bool {
		return d.word == "define" && identifier.FindString(d.argument) == macro
	})
}

// Mentions returns each offset at which a name stands as a whole word.
func (f *File) Mentions(name string) (offsets []int) {
	isInWord := func(i int) bool {
		if i < 0 || i >= len(f.text) {
			return false
		}
		c := f.text[i]
		return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	for from := 0; name != ""; {
		i := strings.Index(f.text[from:], name)
		if i < 0 {
			break
		}
		at := from + i
		from = at + len(name)
		if !isInWord(at-1) && !isInWord(from) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// IsConditional reports whether some flag could make the compiler skip an offset.
func (f *File) IsConditional(offset int) bool {
	return slices.ContainsFunc(f.Conditionals, func(c Conditional) bool { return c.Start <= offset && offset < c.End })
}

const maxCachedBytes = 48 << 20

type cachedFile struct {
	*File
	size    int64
	changed time.Time
}

var files struct {
	sync.Mutex
	byPath map[string]cachedFile
	bytes  int
}

// Read scans a file, unless it is unchanged since the last time. One that cannot be read is empty.
func Read(path string) *File {
	info, err := os.Stat(path)
	if err != nil {
		return &File{}
	}
	files.Lock()
	known, ok := files.byPath[path]
	files.Unlock()
	if ok && known.size == info.Size() && known.changed.Equal(info.ModTime()) {
		return known.File
	}
	f := Scan(toolchain.ReadStart(path))
	files.Lock()
	defer files.Unlock()
	files.bytes += len(f.text)
	if files.byPath == nil || files.bytes > maxCachedBytes {
		files.byPath, files.bytes = map[string]cachedFile{}, len(f.text)
	}
	files.byPath[path] = cachedFile{f, info.Size(), info.ModTime()}
	return f
}
