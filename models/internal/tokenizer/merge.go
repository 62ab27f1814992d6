package tokenizer

import (
	"cmp"
	"container/heap"

	"github.com/sugarme/tokenizer/model/bpe"
)

// merge joins a word's tokens in place, lowest rank first and leftmost on a tie, and returns how many
// are left. A heap over a linked list keeps it from being quadratic in the word's length.
func (t *Tokenizer) merge(word []Token) int {
	const gone = -1
	n := len(word)
	if n < 2 {
		return n
	}
	previous, next := make([]int, n), make([]int, n)
	var queue pairs
	lookUp := func(left int) (bpe.PairVal, bool) {
		if left < 0 || word[left].ID == gone || next[left] == n {
			return bpe.PairVal{}, false
		}
		merged, ok := t.merges[bpe.Pair{C1: int(word[left].ID), C2: int(word[next[left]].ID)}]
		return merged, ok
	}
	offer := func(left int) {
		if merged, ok := lookUp(left); ok {
			heap.Push(&queue, pair{merged.Rank, left})
		}
	}
	for i := range n {
		previous[i], next[i] = i-1, i+1
		offer(i)
	}
	for len(queue) > 0 {
		p := heap.Pop(&queue).(pair)
		merged, ok := lookUp(p.left)
		if !ok || merged.Rank != p.rank {
			continue // a neighbour has changed since
		}
		right := next[p.left]
		word[p.left].ID = int32(merged.NewId)
		word[p.left].End = word[right].End
		word[right].ID = gone
		next[p.left] = next[right]
		if next[right] < n {
			previous[next[right]] = p.left
		}
		offer(previous[p.left])
		offer(p.left)
	}
	kept := 0
	for i := 0; i < n; i = next[i] {
		word[kept] = word[i]
		kept++
	}
	return kept
}

type pair struct{ rank, left int }

type pairs []pair

func (p pairs) Len() int           { return len(p) }
func (p pairs) Less(i, j int) bool { return cmp.Or(p[i].rank-p[j].rank, p[i].left-p[j].left) < 0 }
func (p pairs) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }
func (p *pairs) Push(x any)        { *p = append(*p, x.(pair)) }
func (p *pairs) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}
