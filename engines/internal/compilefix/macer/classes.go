package macer

import (
	"cmp"
	"math"
	"slices"
)

// The paper's mix of the tree's score and the nearest prototype's.
const treeShare, prototypeShare = 0.8, 0.2

// rankedRepair gathers the classes that share a repair. They differ only in their error id, so this is
// how a message from a compiler that was not in the training data still finds a fix.
type rankedRepair struct {
	repair
	rank      int
	score     float64 // of its best class
	tree      float64 // its classes' total
	prototype float64 // its classes' best
	seen      int     // how many examples had this very error id
	best      *class  // that of this error id, or else the best
}

func (w *Weights) rankRepairs(x vector, errorID string) []rankedRepair {
	ranked := make([]rankedRepair, len(w.Repairs))
	for i, tree := range w.treeScores(x) {
		c := &w.Classes[i]
		r := &ranked[c.Repair]
		prototype := c.nearestPrototype(x)
		score := treeShare*tree + prototypeShare*prototype
		if c.Error == errorID {
			r.best = c
			r.seen = c.Count
		} else if r.seen == 0 && score >= r.score {
			r.best = c
		}
		r.repair = w.Repairs[c.Repair]
		r.score = max(r.score, score)
		r.tree += tree
		r.prototype = max(r.prototype, prototype)
	}
	slices.SortStableFunc(ranked, func(a, b rankedRepair) int { return cmp.Compare(b.score, a.score) })
	for i := range ranked {
		ranked[i].rank = i
	}
	return ranked
}

// treeScores returns, for each class, the product of the probabilities on the path to it.
func (w *Weights) treeScores(x vector) []float64 {
	dense := make([]float32, len(x.set))
	for _, i := range x.ones {
		dense[i] = 1
	}
	replace := sigmoid(w.Root.Logit(dense))
	kinds := map[string]float64{}
	rest := 0.0
	for _, kind := range []string{"insert", "delete", "mixed"} {
		kinds[kind] = w.Kinds[kind].probability(x)
		rest += kinds[kind]
	}
	for kind := range kinds {
		kinds[kind] *= (1 - replace) / rest
	}
	kinds["replace"] = replace

	scores := make([]float64, len(w.Classes))
	totals := map[string]float64{}
	for i, c := range w.Classes {
		scores[i] = c.Score.probability(x)
		totals[w.Repairs[c.Repair].Kind] += scores[i]
	}
	for i, c := range w.Classes {
		kind := w.Repairs[c.Repair].Kind
		scores[i] *= kinds[kind] / totals[kind]
	}
	return scores
}

// nearestPrototype returns the largest exp(-½‖x - prototype‖²).
func (c *class) nearestPrototype(x vector) float64 {
	nearest := math.Inf(1)
	for _, p := range c.Prototypes {
		distance := float64(len(x.ones)) - 2*p.dot(x)
		for _, v := range p.Value {
			distance += v * v
		}
		nearest = min(nearest, distance)
	}
	return math.Exp(-nearest / 2)
}

// profile returns the chance that a bigram is the one to edit.
func (w *Weights) profile(r rankedRepair, x vector) func(bigram string) float64 {
	return func(bigram string) float64 {
		if t, known := r.best.Profile[bigram]; known {
			return t.probability(x)
		}
		return 0
	}
}
