package inputs

import (
	"slices"
	"strings"
	"unicode"
)

// classes are the letters that may stand in for one another.
var classes = []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"}

// letter draws one that the role has, or one of the same class, favouring the ends of the class.
func (v *varier) letter(atom *value) rune {
	seen := v.role(atom).letters
	if len(seen) == 0 || v.bold && v.chance(0.12) {
		return pick(v, []rune("azmAZM059 .,@"))
	}
	letter := pick(v, seen)
	i := slices.IndexFunc(classes, func(class string) bool { return strings.ContainsRune(class, letter) })
	if i < 0 || v.chance(0.6) {
		return letter
	}
	class := []rune(classes[i])
	if v.chance(0.3) {
		return pick(v, []rune{class[0], class[len(class)-1]})
	}
	return pick(v, class)
}

func (v *varier) fitLetters(atom *value, letters []rune, n int) []rune {
	if len(letters) > n {
		from := v.IntN(len(letters) - n + 1)
		return letters[from : from+n]
	}
	for len(letters) < n {
		letters = slices.Insert(letters, v.IntN(len(letters)+1), v.letter(atom))
	}
	return letters
}

// changeWord also keeps whatever is tied to the word as long as it is.
func (v *varier) changeWord(atom *value) {
	r := v.role(atom)
	if r.isClosed() && !v.bold || len(r.seen) > 1 && v.chance(0.15) {
		atom.text = pick(v, r.seen).text
	} else {
		atom.text = string(v.otherLetters(atom))
	}
	if atom.dimension != "" {
		v.resize(atom, atom.length())
	}
}

func (v *varier) otherLetters(atom *value) []rune {
	letters, r := []rune(atom.text), v.role(atom)
	if len(letters) == 0 || r.most == 1 && v.chance(0.9) {
		return v.fitLetters(atom, nil, max(int(r.most), 1))
	}
	at := v.IntN(len(letters))
	way := v.IntN(12)
	if n := len(v.tree.those(word)); n > 1 && n <= 3 && v.chance(0.3) { // a few words are there to be compared
		way = 4
	}
	switch way {
	case 0:
		return slices.Delete(letters, at, at+1)
	case 1:
		return slices.Insert(letters, at, pick(v, []rune{letters[at], v.letter(atom)}))
	case 2: // a palindrome, of an odd length or an even one
		half := slices.Clone(letters[:at/2+1])
		back := slices.Clone(half[:len(half)-v.IntN(2)])
		slices.Reverse(back)
		if len(back) > 0 && v.chance(0.3) {
			back[v.IntN(len(back))] = v.letter(atom)
		}
		return append(half, back...)
	case 3:
		return slices.Repeat(letters[:at/3+1], 2+v.IntN(2))
	case 4, 5:
		letters = v.likeAnother(atom, letters)
		if len(letters) > 0 && v.chance(0.35) { // a near miss
			letters[pick(v, []int{0, v.IntN(len(letters)), len(letters) - 1})] = v.letter(atom)
		}
	case 6:
		return v.fitLetters(atom, letters, v.length(atom))
	case 7: // a few letters, so that they recur
		few := []rune{letters[at], v.letter(atom), v.letter(atom)}
		letters = make([]rune, v.length(atom))
		for i := range letters {
			letters[i] = pick(v, few)
		}
	case 8:
		return v.fitLetters(atom, nil, v.length(atom))
	case 9:
		letters[at] = pick(v, []rune{unicode.ToUpper(letters[at]), unicode.ToLower(letters[at]), v.letter(atom)})
	default:
		letters[pick(v, []int{0, at, len(letters) - 1})] = v.letter(atom)
	}
	return letters
}

// likeAnother makes a word from one in the same input: the same, a part of it, a rotation, an anagram, or a splice.
func (v *varier) likeAnother(atom *value, letters []rune) []rune {
	other := []rune(pick(v, append(v.tree.those(word), atom)).text)
	at := v.IntN(len(other) + 1)
	switch v.IntN(6) {
	case 0:
		return other[at:]
	case 1:
		return other[:at]
	case 2:
		return slices.Concat(other[at:], other[:at])
	case 3:
		v.Shuffle(len(other), func(i, j int) { other[i], other[j] = other[j], other[i] })
	case 4:
		return slices.Insert(letters, v.IntN(len(letters)+1), other...)
	}
	return other
}
