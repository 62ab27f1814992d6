package gist

import (
	"maps"
	"strconv"
)

// linear is a sum of terms: how many times it holds each, by its text. The constant is under the empty text.
type linear map[string]int

func linearOf(n *node) linear {
	sum := linear{}
	sum.add(n, 1)
	return sum
}

func (l linear) add(n *node, sign int) {
	n = n.Inner()
	value, err := strconv.Atoi(n.Text())
	switch {
	case n == nil:
	case err == nil:
		l[""] += sign * value
	case n.Is("binary") && n.Does("+"):
		l.add(n.Get("left"), sign)
		l.add(n.Get("right"), sign)
	case n.Is("binary") && n.Does("-"):
		l.add(n.Get("left"), sign)
		l.add(n.Get("right"), -sign)
	default:
		l[textOf(n.Tokens())] += sign
	}
}

func (l linear) minus(other linear) linear {
	rest := maps.Clone(l)
	for term, times := range other {
		rest[term] -= times
	}
	return rest
}

// constant returns the sum's value, if it has no other term.
func (l linear) constant() (int, bool) {
	for term, times := range l {
		if term != "" && times != 0 {
			return 0, false
		}
	}
	return l[""], true
}
