package inputs

import (
	"math"
	"math/rand/v2"
	"slices"
)

// varier changes examples at random. It need not keep to the facts, since what it makes is graded afterwards.
type varier struct {
	*Shape
	*rand.Rand
	constants []float64
	bold      bool // it aims outside the examples' ranges too
	tree      *value
}

func pick[T any](v *varier, from []T) T { return from[v.IntN(len(from))] }

func (v *varier) chance(p float64) bool { return v.Float64() < p }

// example favours the short ones, whose variations are quick to run and easy to read.
func (v *varier) example() example {
	a, b := pick(v, v.examples), pick(v, v.examples)
	if len(b.text) < len(a.text) && len(a.text) > 60 {
		return b
	}
	return a
}

func (v *varier) vary(example *value) *value {
	v.tree = example.clone()
	if v.chance(0.45) {
		v.redraw()
	} else {
		for range 1 + v.IntN(3) {
			v.change()
		}
	}
	if !v.bold || v.chance(0.6) {
		v.restoreOrder()
	}
	return v.tree
}

// edges returns the inputs that should not be left to chance: an example with one list or word of no item or one, or
// with one of its own numbers at zero or one.
func (v *varier) edges() (made []Made) {
	const maxExamples, maxParts = 2, 32
	for _, e := range v.examples[:min(len(v.examples), maxExamples)] {
		for i := range min(len(e.tree.items), maxParts) {
			for n := range 2 {
				v.tree = e.tree.clone()
				switch part := v.tree.items[i]; part.kind {
				case list, word:
					v.resize(part, n)
				case number:
					v.put(part, float64(n))
				default:
					continue
				}
				made = append(made, v.graded(v.tree, e.index))
			}
		}
	}
	return made
}

// change alters one part of the tree.
func (v *varier) change() {
	lists, atoms := v.tree.those(list), v.tree.those(number, word)
	switch {
	case len(lists) > 0 && (len(atoms) == 0 || v.chance(0.45)):
		v.changeList(pick(v, lists))
	case len(atoms) > 1 && v.chance(0.15):
		a, b := pick(v, atoms), pick(v, atoms)
		if a.kind == b.kind && (a.role == b.role || a.kind == number && v.role(a).places == v.role(b).places) {
			a.text, b.text = b.text, a.text
		}
	case len(atoms) > 0:
		v.changeAtom(pick(v, atoms))
	}
}

func (v *varier) changeAtom(atom *value) {
	if atom.kind == word {
		v.changeWord(atom)
	} else {
		v.put(atom, v.number(atom))
	}
}

// put writes a number as its role's are written. Decimals are mostly quarters, which no rounding can spoil.
func (v *varier) put(atom *value, x float64) {
	r := v.role(atom)
	places := 0
	if r.places > 0 {
		places = max(placesOf(pick(v, r.seen).text), min(r.places, 1))
		parts := math.Pow(2, float64(min(places, 2)))
		if math.Abs(x) >= 1 && v.chance(0.8) {
			x = math.Round(x*parts) / parts
		}
	}
	atom.set(x, places, r.padded && !r.bare)
}

// redraw gives the tree new lengths, and then new values: any, or a few that are close together.
func (v *varier) redraw() {
	shared := 0
	for i := 0; i < len(v.tree.those(list)) && i < 8; i++ {
		l := v.tree.those(list)[i]
		if shared == 0 || v.chance(0.7) {
			shared = v.length(l)
		}
		v.resize(l, shared)
	}
	numbers := v.tree.those(number)
	isClose, isNegative := v.chance(0.4), v.chance(0.12)
	centre, spread := 0.0, float64(1+v.IntN(5))
	if len(numbers) > 0 {
		centre = v.number(pick(v, numbers))
	}
	for _, atom := range numbers {
		r := v.role(atom)
		x := v.number(atom)
		if isClose {
			x = centre + math.Floor(v.Float64()*spread)
		}
		if isNegative && (v.bold || r.least < 0) {
			x = -math.Abs(x)
		}
		if !v.bold && (x < r.least || x > r.most) {
			x = v.within(r.least, r.most)
		}
		v.put(atom, x)
	}
	for _, atom := range v.tree.those(word) {
		if v.chance(0.7) {
			v.changeWord(atom)
		}
	}
}

func (v *varier) within(least, most float64) float64 { return least + v.Float64()*(most-least) }

// number draws a value for an atom: a boundary, a neighbour, an equal, or any in its range.
func (v *varier) number(atom *value) float64 {
	r := v.role(atom)
	beside := pick(v, []float64{0, 0, 0, 1, -1})
	if r.seen == nil {
		return float64(v.IntN(10))
	}
	if v.bold && v.chance(0.5) {
		return v.boldNumber(atom, r)
	}
	switch v.IntN(10) {
	case 0:
		return pick(v, []float64{r.least, r.most, max(r.least, min(0, r.most))})
	case 1:
		return pick(v, r.seen).measure() + beside
	case 2:
		return atom.measure() + pick(v, []float64{1, -1, 2, -2})
	case 3, 4:
		return pick(v, v.tree.those(number, list)).measure() + beside
	case 5:
		near := max(r.least, min(-3, r.most))
		return v.within(near, min(near+9, r.most))
	case 6:
		if x, ok := v.nearConstant(r.least, r.most); ok {
			return x + beside
		}
	}
	return v.within(r.least, r.most)
}

// boldNumber goes up to some times the largest that the examples show, but never past an int that they fit in.
func (v *varier) boldNumber(atom *value, r *role) float64 {
	reach := max(math.Abs(r.least), math.Abs(r.most))
	limit := max(reach, min(max(10*reach, 100), 1e9))
	switch v.IntN(10) {
	case 0:
		return -atom.measure()
	case 1:
		return float64(v.IntN(7) - 4)
	case 2, 3:
		return float64(v.IntN(4))
	case 4, 5:
		return v.within(1, 12)
	case 6:
		if x, ok := v.nearConstant(-limit, limit); ok {
			return x + pick(v, []float64{0, 0, 1, -1})
		}
	case 7:
		return math.Pow(limit, v.Float64())
	case 8:
		return min(limit, pick(v, []float64{10, atom.measure(), 2})*atom.measure())
	}
	return v.within(min(r.least, 1), min(limit, 2*reach+10))
}

// nearConstant returns one of the programs' constants that is in a range, or a multiple of one.
func (v *varier) nearConstant(least, most float64) (float64, bool) {
	if len(v.constants) == 0 {
		return 0, false
	}
	x := pick(v, v.constants)
	if x != 0 && (x < least || v.chance(0.3)) {
		x *= math.Round(v.within(least, most) / x)
	}
	return x, least <= x && x <= most
}

// length draws one for a list or a word, and favours the short.
func (v *varier) length(of *value) int {
	r := v.role(of)
	least, most := int(r.least), int(r.most)
	if v.bold {
		least, most = min(least, 1), max(most, 7)
	}
	if v.bold && v.chance(0.06) {
		return 0
	}
	if v.chance(0.85) {
		most = min(most, least+6)
	}
	return least + v.IntN(most-least+1)
}

func (v *varier) changeList(l *value) {
	n := len(l.items)
	if n < 2 {
		v.resize(l, v.length(l))
		return
	}
	i, j := v.IntN(n), v.IntN(n)
	switch v.IntN(8) {
	case 0:
		reorder(l, func(items []*value) { items[i], items[j] = items[j], items[i] })
	case 1:
		reorder(l, slices.Reverse)
	case 2:
		sortItems(l, pick(v, []int{1, -1}), "")
	case 3:
		reorder(l, func(items []*value) { items[i] = items[j].clone() })
	case 4:
		reorder(l, func(items []*value) { v.Shuffle(n, func(a, b int) { items[a], items[b] = items[b], items[a] }) })
	case 5:
		v.resize(l, n+pick(v, []int{1, -1}))
	default:
		v.resize(l, v.length(l))
	}
}

// reorder moves a list's items, and leaves what separates them in place.
func reorder(l *value, move func([]*value)) {
	var separators []string
	for _, item := range l.items {
		separators = append(separators, item.before)
	}
	move(l.items)
	for i, item := range l.items {
		item.before = separators[i]
	}
}

// sortItems sorts by the atom that has a role, or with none by the first.
func sortItems(l *value, direction int, role string) {
	key := func(item *value) *value {
		for inner := range item.all() {
			if inner.role == role {
				return inner
			}
		}
		return item.first()
	}
	reorder(l, func(items []*value) {
		slices.SortStableFunc(items, func(a, b *value) int { return direction * compare(key(a), key(b)) })
	})
}

// restoreOrder sorts the lists that are sorted in every example.
func (v *varier) restoreOrder() {
	for _, l := range v.tree.those(list) {
		if len(l.items) == 0 {
			continue
		}
		for _, atom := range l.items[0].those(number, word) {
			if name := l.role + " by " + atom.role; v.evidence[name+unsorted] >= telling {
				sortItems(l, 1, atom.role)
			} else if v.evidence[name+unreversed] >= telling {
				sortItems(l, -1, atom.role)
			}
		}
	}
}

// resize gives a length to a list or a word, and to all that are tied to it.
func (v *varier) resize(one *value, n int) {
	for range 2 { // a square table's new rows are tied to it too
		for _, tied := range v.tree.tiedTo(one) {
			v.fit(tied, max(n-one.extra+tied.extra, 0))
		}
	}
}

func (v *varier) fit(tied *value, n int) {
	if tied.kind == word {
		tied.text = string(v.fitLetters(tied, []rune(tied.text), n))
		return
	}
	for len(tied.items) > n {
		at := v.IntN(len(tied.items))
		tied.items = slices.Delete(tied.items, at, at+1)
	}
	for len(tied.items) < n {
		tied.items = slices.Insert(tied.items, v.IntN(len(tied.items)+1), v.newItem(tied))
	}
}

// newItem copies an item of the list, or of its like in any example, and mostly gives it new values.
func (v *varier) newItem(l *value) *value {
	known := v.role(l).items
	if len(l.items) > 0 && (len(known) == 0 || v.chance(0.3) || l.items[0].dimension != "") {
		known = l.items
	}
	if len(known) == 0 {
		item := &value{kind: number, role: l.role + "[]"}
		v.changeAtom(item)
		return item
	}
	item := pick(v, known).clone()
	item.before = ""
	for _, atom := range item.those(number, word) {
		if v.chance(0.6) && len(v.tree.those(number, list)) > 0 {
			v.changeAtom(atom)
		}
	}
	return item
}
