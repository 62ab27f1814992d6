package borrow

import (
	"slices"

	"darn/analysis/syntax"
)

// affinity says, from 0 to 1, how well each of a solution's variables stands for each of the program's.
type affinity [][]float32

// match says, from 0 to 1, how well a solution's word stands for one of the program's.
func (a affinity) match(own, lent *word) float32 {
	switch {
	case own.variable != nil && lent.variable != nil:
		return a[lent.variable.index][own.variable.index]
	case own.Text == lent.Text:
		return 1
	case own.Kind >= syntax.String && lent.Kind >= syntax.String:
		return stringLikeness(own, lent)
	}
	return 0
}

// stringLikeness is greater for two strings that start or end alike, or that show as many variables.
func stringLikeness(own, lent *word) float32 {
	a, b := own.Text, lent.Text
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	likeness := 0.2 + 0.5*float32(head+tail)/float32(max(len(a), len(b)))
	if len(own.mentions) == len(lent.mentions) {
		likeness += 0.2
	}
	return likeness
}

// table fills in the best total match of each two beginnings of two statements.
func (a affinity) table(own, lent []word, room []float32) []float32 {
	width := len(lent) + 1
	room = slices.Grow(room[:0], (len(own)+1)*width)[:(len(own)+1)*width]
	clear(room)
	for i := range own {
		for j := range lent {
			at := (i+1)*width + j + 1
			room[at] = max(room[at-1], room[at-width], room[at-width-1]+a.match(&own[i], &lent[j]))
		}
	}
	return room
}

// shared returns how many words two statements have in common.
func (a affinity) shared(own, lent []word) float32 {
	var room [256]float32
	table := a.table(own, lent, room[:])
	return table[len(table)-1]
}

// partners calls a function with each two words that stand for each other.
func (a affinity) partners(own, lent []word, visit func(own, lent word)) {
	table, width := a.table(own, lent, nil), len(lent)+1
	for i, j := len(own), len(lent); i > 0 && j > 0; {
		switch at := i*width + j; table[at] {
		case table[at-1]:
			j--
		case table[at-width]:
			i--
		default:
			i, j = i-1, j-1
			visit(own[i], lent[j])
		}
	}
}

// sort groups the statements that may be changed into each other.
func (s *statement) sort() string {
	switch first := textAt(s.words, 0); {
	case !s.compound && s.continues:
		return "end of a loop"
	case !s.compound:
		return "simple"
	case oneOf(first, "if", "elif", "else"):
		return "branch"
	case oneOf(first, "for", "while"):
		return "loop"
	case s.labelled:
		return "case"
	default:
		return first
	}
}

const (
	never = 1e6
	// leastLikeness is the share of their words that two simple statements must have in common to be aligned.
	leastLikeness = 0.36
)

// size is what it costs to add or remove a statement, in words.
func (s *statement) size() float32 {
	if s.compound {
		return float32(len(s.words) + 1)
	}
	return float32(len(s.words))
}

// aligner compares statements under one affinity.
type aligner struct {
	affinity
	costs map[[2]*statement]float32
}

func newAligner(a affinity) *aligner { return &aligner{a, map[[2]*statement]float32{}} }

// cost is how many words must change to turn one statement into another.
func (a *aligner) cost(own, lent *statement) float32 {
	sorts := [2]string{own.sort(), lent.sort()}
	repeats := oneOf(textAt(own.words, 0), "if", "while") && oneOf(textAt(lent.words, 0), "if", "while")
	if sorts[0] != sorts[1] && (!repeats || !own.compound || !lent.compound) {
		return never
	}
	key := [2]*statement{own, lent}
	if cost, ok := a.costs[key]; ok {
		return cost
	}
	longer := float32(max(len(own.words), len(lent.words)))
	shared := a.shared(own.words, lent.words)
	if shared < longer && len(lent.words) <= 8 {
		shared = a.shared(own.words, a.nearestForm(own.words, lent.words))
		shared = min(shared, longer)
	}
	cost := longer - shared
	sameStart := len(own.words) > 0 && len(lent.words) > 0 && a.match(&own.words[0], &lent.words[0]) == 1
	if !own.compound && !sameStart && shared < leastLikeness*longer+0.5 {
		cost = never
	}
	a.costs[key] = cost
	return cost
}

// ordered is a forest in post-order.
type ordered struct {
	statements []*statement
	leftmost   []int // each statement's first leaf
	keyRoots   []int // the statements that are not their parent's first child
}

// order gives a forest a root, which is nil.
func order(list []*statement) *ordered {
	o := &ordered{}
	var visit func(s *statement, body []*statement, isKey bool)
	visit = func(s *statement, body []*statement, isKey bool) {
		first := len(o.statements)
		for _, child := range body {
			if !child.fixed {
				visit(child, child.body, len(o.statements) > first)
			}
		}
		if isKey {
			o.keyRoots = append(o.keyRoots, len(o.statements))
		}
		o.statements, o.leftmost = append(o.statements, s), append(o.leftmost, first)
	}
	visit(nil, list, true)
	return o
}

// treeEdit is Zhang and Shasha's edit distance between ordered trees.
type treeEdit struct {
	*aligner
	own, lent      *ordered
	trees, forests [][]float32
}

func grid(rows, columns int) [][]float32 {
	cells, g := make([]float32, rows*columns), make([][]float32, rows)
	for i := range g {
		g[i] = cells[i*columns : (i+1)*columns]
	}
	return g
}

// align returns the fewest words that must change to turn one forest into another, and each of the first one's
// statements that is kept, with its counterpart.
func (a *aligner) align(own, lent []*statement) (float32, map[*statement]*statement) {
	t := treeEdit{aligner: a, own: order(own), lent: order(lent)}
	rows, columns := len(t.own.statements), len(t.lent.statements)
	t.trees, t.forests = grid(rows, columns), grid(rows+1, columns+1)
	for _, i := range t.own.keyRoots {
		for _, j := range t.lent.keyRoots {
			t.compare(i, j)
		}
	}
	distance, kept := t.trees[rows-1][columns-1], map[*statement]*statement{}
	t.trace(rows-1, columns-1, kept)
	return distance, kept
}

func (o *ordered) size(i int) float32 {
	if o.statements[i] == nil {
		return never
	}
	return o.statements[i].size()
}

func (t treeEdit) change(i, j int) float32 {
	own, lent := t.own.statements[i], t.lent.statements[j]
	if own == nil && lent == nil {
		return 0
	}
	if own == nil || lent == nil {
		return never
	}
	return t.cost(own, lent)
}

// compare fills in the distances between the forests that begin two subtrees.
func (t treeEdit) compare(rootI, rootJ int) {
	f, firstI, firstJ := t.forests, t.own.leftmost[rootI], t.lent.leftmost[rootJ]
	f[firstI][firstJ] = 0
	for j := firstJ; j <= rootJ; j++ {
		f[firstI][j+1] = f[firstI][j] + t.lent.size(j)
	}
	for i := firstI; i <= rootI; i++ {
		f[i+1][firstJ] = f[i][firstJ] + t.own.size(i)
		for j := firstJ; j <= rootJ; j++ {
			best := min(f[i][j+1]+t.own.size(i), f[i+1][j]+t.lent.size(j))
			leafI, leafJ := t.own.leftmost[i], t.lent.leftmost[j]
			if leafI == firstI && leafJ == firstJ {
				best = min(best, f[i][j]+t.change(i, j))
				t.trees[i][j] = best
			} else {
				best = min(best, f[leafI][leafJ]+t.trees[i][j])
			}
			f[i+1][j+1] = best
		}
	}
}

// trace follows the cheapest edits of two subtrees back, and records the statements that they keep.
func (t treeEdit) trace(rootI, rootJ int, kept map[*statement]*statement) {
	t.compare(rootI, rootJ)
	f, firstI, firstJ := t.forests, t.own.leftmost[rootI], t.lent.leftmost[rootJ]
	var subtrees [][2]int
	for i, j := rootI, rootJ; i >= firstI && j >= firstJ; {
		leafI, leafJ := t.own.leftmost[i], t.lent.leftmost[j]
		switch here := f[i+1][j+1]; {
		case here == f[i][j+1]+t.own.size(i):
			i--
		case here == f[i+1][j]+t.lent.size(j):
			j--
		case leafI == firstI && leafJ == firstJ:
			if own := t.own.statements[i]; own != nil {
				kept[own] = t.lent.statements[j]
			}
			i, j = i-1, j-1
		default:
			subtrees = append(subtrees, [2]int{i, j})
			i, j = leafI-1, leafJ-1
		}
	}
	for _, pair := range subtrees {
		t.trace(pair[0], pair[1], kept)
	}
}
