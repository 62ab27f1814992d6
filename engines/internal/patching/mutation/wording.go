package mutation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// Symptom is how what a program printed differs from what was expected.
type Symptom []mismatch

// mismatch is one difference, with the words around it. All are written as in a string literal.
type mismatch struct{ before, printed, expected, after string }

var (
	outputWord = regexp.MustCompile(`\pL+|-?\d+(?:\.\d+)?|(?s:.)`)
	// formWord takes each digit alone, since numbers that lack a space between them look like one.
	formWord = regexp.MustCompile(`\pL+|(?s:.)`)
)

// Compare finds the first few differences.
func Compare(printed, expected string) (symptom Symptom) {
	const maxWords, maxMismatches = 400, 6
	word := outputWord
	if IsOfForm(printed, expected) {
		word = formWord
	}
	a, b := word.FindAllString(printed, maxWords), word.FindAllString(expected, maxWords)
	escaped := func(words []string) string {
		quoted := strconv.Quote(strings.Join(words, ""))
		return quoted[1 : len(quoted)-1]
	}
	hunks := analysis.Diff(a, b)
	for _, h := range hunks[:min(len(hunks), maxMismatches)] {
		symptom = append(symptom, mismatch{
			escaped(a[max(h.Old.Start-1, 0):h.Old.Start]), escaped(a[h.Old.Start:h.Old.End]),
			escaped(b[h.New.Start:h.New.End]), escaped(a[h.Old.End:min(h.Old.End+1, len(a))]),
		})
	}
	return symptom
}

// IsOfForm reports whether two outputs differ, but only in their spacing, punctuation or capitals.
func IsOfForm(printed, expected string) bool {
	substance := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return unicode.ToLower(r)
		}
		return -1
	}
	left := strings.Map(substance, printed)
	return printed != expected && left != "" && left == strings.Map(substance, expected)
}

// Touches reports whether a line has a string with a word at or beside the first difference.
func (symptom Symptom) Touches(line syntax.Line) bool {
	for _, m := range symptom[:min(len(symptom), 1)] {
		for _, t := range line.Tokens {
			for _, text := range []string{m.before, m.printed, m.expected} {
				word := longWord.FindString(text)
				if t.Kind >= syntax.String && word != "" && strings.Contains(t.Text, word) {
					return true
				}
			}
		}
	}
	return false
}

var longWord = regexp.MustCompile(`\b\pL{2,}`)

// Wordings rewrites the line's strings towards what was expected. It never writes a number, nor a word that the
// program can print already: either would be the answer to one test, and no repair.
func (s *Site) Wordings(symptom Symptom) (drafts []site.Draft) {
	const chance, maxLength = 0.15, 60
	s.offers = nil
	for i, t := range s.Line.Tokens {
		if t.Kind < syntax.String {
			continue
		}
		open := strings.IndexAny(t.Text, `"'`) + 1
		inner := t.Text[open : len(t.Text)-1]
		with := func(text string) {
			s.replace(s.token(i), "$1", literal(t.Kind, t.Text[:open]+text+t.Text[len(t.Text)-1:]))
		}
		all := inner
		for _, m := range symptom {
			if len(m.expected) > maxLength || strings.ContainsAny(m.expected, "0123456789%") || s.prints(m.expected) {
				continue
			}
			switch {
			case m.printed != "":
				with(strings.Replace(inner, m.printed, m.expected, 1))
				with(strings.ReplaceAll(inner, m.printed, m.expected))
				all = strings.Replace(all, m.printed, m.expected, 1)
			case m.before != "" && strings.Contains(inner, m.before+m.after):
				with(strings.Replace(inner, m.before+m.after, m.before+m.expected+m.after, 1))
				all = strings.Replace(all, m.before+m.after, m.before+m.expected+m.after, 1)
			case !longWord.MatchString(m.expected):
				for _, at := range conversion.FindAllStringIndex(inner, 4) {
					with(inner[:at[1]] + m.expected + inner[at[1]:])
				}
				with(inner + m.expected)
				with(m.expected + inner)
			}
		}
		with(all)
	}
	for _, o := range s.offers {
		share := chance / float64(len(s.offers))
		drafts = append(drafts, site.Draft{Place: o.Place, Tokens: o.Tokens, Source: "wording", Chance: share})
	}
	return drafts
}

// prints reports whether one of the program's strings has the word that some text has.
func (s *Site) prints(text string) bool {
	word := longWord.FindString(text)
	if word == "" {
		return false
	}
	for _, t := range s.File.Tokens {
		if t.Kind >= syntax.String && slices.Contains(outputWord.FindAllString(t.Text, -1), word) {
			return true
		}
	}
	return false
}
