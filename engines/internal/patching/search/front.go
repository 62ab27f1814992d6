package search

import (
	"cmp"
	"slices"

	"darn/engines/internal/common/patch"
)

// front is the search in one version.
type front struct {
	Version
	tuning   *Tuning
	queue    queue
	unlisted []int       // the lines that are yet to be listed, likeliest first
	rounds   map[int]int // for each listed line, how many rounds the writer has had there

	origin    *foothold // nil for the program itself
	steps     int       // that seed to it from the program
	footholds []*foothold
	reached   map[uint64]bool // the behaviours of its footholds
	weight    float64         // of all its footholds
}

func newFront(v Version, t *Tuning) *front {
	f := &front{
		Version: v,
		tuning:  t,
		queue:   queue{file: v.File, known: map[patch.Key]*entry{}},
		rounds:  map[int]int{},
		reached: map[uint64]bool{},
	}
	for _, seed := range v.Seeds {
		f.queue.add(seed)
	}
	for line, weight := range v.Weights {
		if weight > 0 {
			f.unlisted = append(f.unlisted, line)
		}
	}
	slices.SortStableFunc(f.unlisted, func(a, b int) int { return cmp.Compare(v.Weights[b], v.Weights[a]) })
	return f
}

// chance is that of the version's being on the way to the fix.
func (f *front) chance() float64 {
	if f.origin == nil {
		return 1
	}
	return f.origin.chance()
}

// bound is about the most that the prior of the front's next patch can be.
func (f *front) bound() float64 {
	if len(f.unlisted) == 0 {
		return f.queue.best()
	}
	return max(f.queue.best(), f.tuning.BestListed*f.Weights[f.unlisted[0]])
}

// list queues the patches of each line that might have a likelier one than the queue has.
func (f *front) list() {
	for f.bound() > f.queue.best() && f.queue.len() < f.tuning.MaxQueued {
		line := f.unlisted[0]
		f.unlisted = f.unlisted[1:]
		f.rounds[line] = 0
		for _, p := range f.Lister.List(line) {
			p.Prior *= f.Weights[line]
			f.queue.add(p)
		}
	}
}
