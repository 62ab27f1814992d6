package tokenizer

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// splitter is a pre-tokenizer as tokenizer.json describes it.
type splitter struct {
	Type       string
	Steps      []splitter `json:"pretokenizers"`
	Pattern    struct{ Regex string }
	Behavior   string
	Individual bool  `json:"individual_digits"`
	UseRegex   *bool `json:"use_regex"`
}

const gpt2Words = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

// patterns returns what cuts a text, in turn, into the stretches within which tokens may merge.
func (s splitter) patterns() (all []*regexp.Regexp, err error) {
	pattern := ""
	switch {
	case s.Type == "Sequence":
		for _, step := range s.Steps {
			some, err := step.patterns()
			if err != nil {
				return nil, err
			}
			all = append(all, some...)
		}
		return all, nil
	case s.Type == "Digits" && s.Individual:
		pattern = `\pN`
	case s.Type == "Digits":
		pattern = `\pN+`
	case s.Type == "ByteLevel" && (s.UseRegex == nil || *s.UseRegex):
		pattern = gpt2Words
	case s.Type == "Split" && s.Behavior == "Isolated" && s.Pattern.Regex != "":
		pattern = s.Pattern.Regex
	case s.Type == "ByteLevel" || s.Type == "Metaspace" || s.Type == "":
		return nil, nil
	default:
		return nil, fmt.Errorf("darn does not know its pre-tokenizer %q", s.Type)
	}
	compiled, err := regexp.Compile(inGo(pattern))
	return []*regexp.Regexp{compiled}, err
}

var classOrEscape = regexp.MustCompile(`\[(?:\\.|[^\]\\])*\]|\\.`)

// inGo spells out white space, because Go's \s is ASCII only, and leaves the one look-ahead to cut.
func inGo(pattern string) string {
	const space = `\t-\r\x{85}\pZ`
	pattern = strings.Replace(pattern, `\s+(?!\S)|\s+`, `(?P<run>\s+)`, 1)
	return classOrEscape.ReplaceAllStringFunc(pattern, func(part string) string {
		if part == `\s` {
			part = `[\s]`
		}
		return strings.ReplaceAll(part, `\s`, space)
	})
}

// cut calls word with each match of the last pattern and each gap between, within those of the pattern before.
func cut(patterns []*regexp.Regexp, text string, start, end int, word func(start, end int)) {
	if len(patterns) == 0 {
		word(start, end)
		return
	}
	for run := patterns[0].SubexpIndex("run"); start < end; {
		from, to := end, end
		if match := patterns[0].FindStringSubmatchIndex(text[start:end]); match != nil && match[1] > 0 {
			from, to = start+match[0], start+match[1]
			// \s+(?!\S) leaves a run's last space to the next word.
			_, size := utf8.DecodeLastRuneInString(text[:to])
			isRun := run > 0 && match[2*run] >= 0
			if isRun && to < end && to-size > from {
				to -= size
			}
		}
		cut(patterns[1:], text, start, from, word)
		cut(patterns[1:], text, from, to, word)
		start = to
	}
}
