package inputs

import (
	"cmp"
	"math"
	"slices"
)

// Compare orders inputs from the simplest: the shortest, and of those the one with the smallest numbers and
// the most familiar words.
func Compare(a, b Made) int {
	return cmp.Or(len(a.Text)-len(b.Text), cmp.Compare(a.magnitude(), b.magnitude()), a.newWords-b.newWords)
}

func (m Made) magnitude() (sum float64) {
	for _, atom := range m.tree.those(number) {
		sum += math.Abs(atom.measure())
	}
	return sum
}

// Smaller returns the inputs that are one step simpler than one that the shape made, the simplest first.
func (s *Shape) Smaller(m Made) (smaller []Made) {
	const maxParts = 60
	seen := map[string]bool{}
	try := func(index int, change func(tree, part *value)) {
		tree := m.tree.clone()
		change(tree, tree.those(number, word, list)[index])
		if next := s.graded(tree, m.From); next.Witnesses != never && Compare(next, m) < 0 && !seen[next.Text] {
			seen[next.Text] = true
			smaller = append(smaller, next)
		}
	}
	parts := m.tree.those(number, word, list)
	for i, part := range parts[:min(len(parts), maxParts)] {
		if r, x := s.role(part), part.measure(); part.kind == number {
			for _, simpler := range []float64{0, 1, -1, 2, r.least, math.Trunc(x / 2), math.Trunc(x), x - 1} {
				try(i, func(_, atom *value) { atom.set(simpler, min(r.places, 1), r.padded && !r.bare) })
			}
			continue
		}
		if known := s.role(part).seen; part.kind == word && len(known) > 0 {
			for _, familiar := range []*value{known[0], known[len(known)-1]} {
				try(i, func(_, atom *value) { atom.text = familiar.text })
			}
		}
		n := part.length()
		cuts := [][2]int{{0, n / 2}, {n / 2, n}}
		for at := range min(n, maxParts/4) {
			cuts = append(cuts, [2]int{at, at + 1})
		}
		for _, cut := range cuts {
			try(i, func(tree, one *value) { tree.cut(one, cut[0], cut[1]) })
		}
	}
	slices.SortStableFunc(smaller, Compare)
	return smaller
}

// cut removes some items or letters from a list or a word, and from all that are tied to it.
func (v *value) cut(one *value, from, to int) {
	for _, tied := range v.tiedTo(one) {
		end := min(to, tied.length())
		start := max(end-(to-from), 0)
		if tied.kind == word {
			tied.text = string(slices.Delete([]rune(tied.text), start, end))
		} else {
			tied.items = slices.Delete(tied.items, start, end)
		}
	}
}
