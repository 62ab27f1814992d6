package macer

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
	"darn/engines/internal/common/rewrite"
)

// The ends of a line are tokens too.
const (
	startOfLine = "BOL"
	endOfLine   = "EOL"
)

// surroundings are an error and the lines near it.
type surroundings struct {
	file   *syntax.File
	err    compiler.Error
	id     string
	quotes []string
	sites  []*site
	uses   map[string]int // how often the file has each token, and each run of two or three
}

// site is a line on which the fix may lie: the one that the compiler names, or a neighbour.
type site struct {
	near     *surroundings
	line     int // in file.Code
	offset   int // from the compiler's line
	pieces   []piece
	tokens   []syntax.Token // of the pieces
	abstract []string       // of the pieces
	// before and after are the nearest abstract tokens of the neighbouring lines.
	before, after []string
	symbols       map[string]syntax.Symbol
	writer        rewrite.Writer
	memo          siteMemo
}

func (l Language) surroundingsOf(file *syntax.File, e compiler.Error) *surroundings {
	explained := l.Errors.Explain(e)
	e.Message = l.Errors.Restate(e.Message)
	sc := &surroundings{file: file, err: e, id: ErrorID(e.Message), quotes: e.Quotes(), uses: map[string]int{}}
	// javac puts no quotes around the name that an error is about.
	if name := explained.Name; name != "" && !slices.Contains(sc.quotes, name) {
		sc.id = ErrorID(strings.Replace(e.Message, " "+name, " '"+name+"'", 1))
		sc.quotes = append(sc.quotes, name)
	}
	texts := syntax.Texts(file.Tokens)
	for i := range texts {
		for n := 1; n <= 3 && i+n <= len(texts); n++ {
			sc.uses[strings.Join(texts[i:i+n], " ")]++
		}
	}
	around := func(i int) []string {
		if i < 0 || i >= len(file.Code) {
			return nil
		}
		return l.stream(file, file.Code[i])
	}
	writer := rewrite.For(file)
	named := change.LineAt(file, e.At)
	for i := max(named-1, 0); i <= min(named+1, len(file.Code)-1); i++ {
		if len(file.Code[i].Tokens) > maxLineTokens {
			continue
		}
		s := &site{near: sc, line: i, offset: i - named, symbols: file.Visible(file.Code[i].Span()), writer: writer}
		s.pieces = shown(l.abstractLine(file, file.Code[i], s.symbols))
		s.abstract = abstracts(s.pieces)
		for _, p := range s.pieces {
			s.tokens = append(s.tokens, p.Token)
		}
		before := slices.Concat(around(i-2), around(i-1))
		after := slices.Concat(ended(file, nil), around(i+1), around(i+2))
		s.before = before[max(len(before)-order+1, 0):]
		s.after = after[:min(len(after), order-1)]
		sc.sites = append(sc.sites, s)
	}
	return sc
}

// features names what is set in the line's binary vector: the error id, the unigrams and the bigrams.
func (s *site) features() []string {
	features := append([]string{"error: " + s.near.id}, s.abstract...)
	for i := range len(s.abstract) + 1 {
		features = append(features, s.bigram(i))
	}
	slices.Sort(features)
	return slices.Compact(features)
}

// at returns the abstract token at i, which may be past either end.
func (s *site) at(i int) string {
	switch {
	case i < 0:
		return startOfLine
	case i >= len(s.abstract):
		return endOfLine
	}
	return s.abstract[i]
}

// bigram returns the two tokens around the gap before token i.
func (s *site) bigram(i int) string { return s.at(i-1) + " " + s.at(i) }

var (
	messageTail = regexp.MustCompile(`(;? did you mean| \(have| \(aka| \{aka| \[-W| before | \(first use|` +
		` \(invalid| \('|; location|; \(|; required| \(detected|: \w+ cannot be conv|; first type).*`)
	messageName = regexp.MustCompile(`'[^']*\w[^']*'|\d+|^[\w./]+\.h`)
)

// ErrorID blanks a message's names and numbers. Unlike the paper's it keeps quoted punctuation, so that
// "expected ')'" and "expected '}'" differ.
func ErrorID(message string) string {
	var id strings.Builder
	for i, part := range strings.Split(messageTail.ReplaceAllString(message, ""), "'") {
		if i%2 == 1 {
			part = "'" + part + "'"
		}
		id.WriteString(messageName.ReplaceAllString(part, "_"))
	}
	return id.String()
}
