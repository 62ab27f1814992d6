package inputs

import (
	"regexp"
	"strconv"
	"strings"
)

// token is a word or a number of a text.
type token struct {
	text     string
	before   string
	endsLine bool
}

// tokenized is a text's tokens, and what follows the last.
type tokenized struct {
	tokens []token
	tail   string
}

var (
	nonSpace = regexp.MustCompile(`\S+`)
	digits   = regexp.MustCompile(`^[-+]?\d+(?:\.\d+)?$`)
	// joined matches numbers that only punctuation separates, as in 12:30 or (3,4).
	joined     = regexp.MustCompile(`^[(\[]?-?[\d.]+(?:[,:;/]-?[\d.]+)*[,;)\]]*$`)
	joinedPart = regexp.MustCompile(`-?[\d.]+`)
)

func tokenize(text string) (t tokenized) {
	at := 0
	add := func(start, end int) {
		before := text[at:start]
		if len(t.tokens) > 0 {
			t.tokens[len(t.tokens)-1].endsLine = strings.Contains(before, "\n")
		}
		t.tokens = append(t.tokens, token{text: text[start:end], before: before, endsLine: true})
		at = end
	}
	for _, span := range nonSpace.FindAllStringIndex(text, -1) {
		run := text[span[0]:span[1]]
		if !joined.MatchString(run) {
			add(span[0], span[1])
			continue
		}
		for _, part := range joinedPart.FindAllStringIndex(run, -1) {
			add(span[0]+part[0], span[0]+part[1])
		}
	}
	t.tail = text[at:]
	return t
}

func (t token) isNumber() bool { return digits.MatchString(t.text) }

// count returns the token's number, or -1 if it could not count anything.
func (t token) count() int {
	n, err := strconv.Atoi(t.text)
	if err != nil || n < 0 || n > maxBytes {
		return -1
	}
	return n
}

func (t token) as(k kind, role string) *value {
	return &value{kind: k, role: role, text: t.text, before: t.before, without: " "}
}

// gathered returns a list or a record of some items. The first gives up its separator to the whole.
func gathered(k kind, role string, items []*value, between string) *value {
	v := &value{kind: k, role: role, items: items, between: between}
	if len(items) > 0 {
		v.before = items[0].before
		items[0].before = ""
	}
	if len(items) > 1 {
		v.between = items[1].before
	}
	return v
}
