package propose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// exchange is the names, numbers and symbols that edits take out of a program and put into it. What is only
// moved, respelled or put in quotes is in neither list, and nor is a keyword.
type exchange struct{ lost, gained []string }

func (p *Problem) exchangeOf(edits analysis.Edits) exchange {
	var x exchange
	text := p.File.Text
	for _, e := range edits {
		// An edit may start or end inside a word.
		start := len(strings.TrimRightFunc(text[:e.Start], inWord))
		end := len(text) - len(strings.TrimLeftFunc(text[e.End:], inWord))
		x.lost = append(x.lost, wordsOf(text[start:end])...)
		x.gained = append(x.gained, wordsOf(text[start:e.Start]+e.Text+text[e.End:end])...)
	}
	x.cancel(func(old, fresh string) bool { return old == fresh })
	if letters(strings.Join(x.lost, "")) == letters(strings.Join(x.gained, "")) { // words are only split or joined
		return exchange{}
	}
	x.cancel(related)
	keywords := p.File.Language.Keywords()
	isKeyword := func(word string) bool { return slices.Contains(keywords, word) }
	return exchange{slices.DeleteFunc(x.lost, isKeyword), slices.DeleteFunc(x.gained, isKeyword)}
}

// cancel takes out each lost word that a gained one stands for, together with that one.
func (x *exchange) cancel(standsFor func(old, fresh string) bool) {
	x.lost = slices.DeleteFunc(x.lost, func(old string) bool {
		i := slices.IndexFunc(x.gained, func(fresh string) bool { return standsFor(old, fresh) })
		if i >= 0 {
			x.gained = slices.Delete(x.gained, i, i+1)
		}
		return i >= 0
	})
}

// inWord reports whether a character is part of a name or a number, or has a meaning of its own, as "²" and "√" do.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	_, hasPlainForm := plainForm(r)
	return !hasPlainForm && r != utf8.RuneError && unicode.In(r, unicode.L, unicode.N, unicode.S)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) })
}

// letters returns a name without its capitals and underscores.
func letters(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// related reports whether someone who wrote one word may have meant the other.
func related(old, fresh string) bool {
	old = letters(old)
	fresh = letters(fresh)
	isSymbol := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	shorter := min(len(old), len(fresh))
	switch {
	case old == fresh:
		return true
	case strings.ContainsFunc(old, isSymbol):
		return false
	case shorter >= 3 && (strings.HasPrefix(old, fresh) || strings.HasPrefix(fresh, old)):
		return true
	case len(old) == 2 && fresh == string([]byte{old[1], old[0]}):
		return true
	}
	return feature.Similarity(old, fresh) > 0.65
}

// swapsVariable reports whether the exchange only puts a variable where an unknown name was.
func (p *Problem) swapsVariable(x exchange) bool {
	if len(x.lost) == 0 || len(x.gained) == 0 {
		return false
	}
	symbol, visible := p.Visible[x.gained[0]]
	return visible && symbol.Role == syntax.Variable && x.lost[0] == p.Name && allSame(x.lost) && allSame(x.gained)
}

func allSame(words []string) bool { return len(slices.Compact(slices.Clone(words))) == 1 }
