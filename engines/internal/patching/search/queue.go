package search

import (
	"container/heap"

	"darn/engines/internal/patching/mutation"
)

// entry is a draft that has been thought of.
type entry struct {
	Pass
	late  bool // it has run out of time once
	index int  // in the queue, or -1
}

// queue gives the likeliest draft first. One that is thought of again before its turn moves up.
type queue struct {
	entries []*entry
	known   map[mutation.Key]*entry
}

func (q *queue) add(site *mutation.Site, d mutation.Draft, chance float64) {
	key := site.Key(d)
	e := q.known[key]
	if e == nil {
		q.known[key] = &entry{Pass: Pass{site, d, chance}}
		heap.Push(q, q.known[key])
		return
	}
	if e.Odds += chance; e.index >= 0 {
		heap.Fix(q, e.index)
	}
}

// best returns the chance of the likeliest.
func (q *queue) best() float64 {
	if len(q.entries) == 0 {
		return 0
	}
	return q.entries[0].Odds
}

func (q *queue) Len() int           { return len(q.entries) }
func (q *queue) Less(i, j int) bool { return q.entries[i].Odds > q.entries[j].Odds }

func (q *queue) Swap(i, j int) {
	q.entries[i], q.entries[j] = q.entries[j], q.entries[i]
	q.entries[i].index, q.entries[j].index = i, j
}

func (q *queue) Push(value any) {
	e := value.(*entry)
	e.index, q.entries = len(q.entries), append(q.entries, e)
}

func (q *queue) Pop() any {
	e := q.entries[len(q.entries)-1]
	e.index, q.entries = -1, q.entries[:len(q.entries)-1]
	return e
}
