package search

import (
	"container/heap"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

// entry is a patch that has been proposed. Its prior has been weighed by its line's chance of holding the fault.
type entry struct {
	patch.Patch
	late    bool // it has run out of time once
	demoted bool // its prior has been scaled by how it did in other versions
	index   int  // in the heap, or -1 once it has been taken
}

// queue gives the likeliest patch first, and each patch once.
type queue struct {
	file    *syntax.File
	waiting entryHeap
	known   map[patch.Key]*entry
}

// add queues a patch. If it has been proposed before, the two priors are added, so that it moves up.
func (q *queue) add(p patch.Patch) {
	key := p.Key(q.file)
	e, proposed := q.known[key]
	if !proposed {
		q.known[key] = &entry{Patch: p}
		q.push(q.known[key])
		return
	}
	e.Prior += p.Prior
	if e.index >= 0 {
		heap.Fix(&q.waiting, e.index)
	}
}

func (q *queue) push(e *entry) { heap.Push(&q.waiting, e) }

func (q *queue) pop() *entry { return heap.Pop(&q.waiting).(*entry) }

func (q *queue) len() int { return len(q.waiting) }

// best returns the prior of the likeliest patch, or 0 if none is waiting.
func (q *queue) best() float64 {
	if len(q.waiting) == 0 {
		return 0
	}
	return q.waiting[0].Prior
}

// entryHeap implements heap.Interface.
type entryHeap []*entry

func (h entryHeap) Len() int           { return len(h) }
func (h entryHeap) Less(i, j int) bool { return h[i].Prior > h[j].Prior }

func (h entryHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *entryHeap) Push(value any) {
	e := value.(*entry)
	e.index = len(*h)
	*h = append(*h, e)
}

func (h *entryHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	e.index = -1
	*h = (*h)[:last]
	return e
}
