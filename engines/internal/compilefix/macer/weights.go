package macer

import (
	"math"
	"slices"

	"darn/engines/internal/common/learned"
)

// Fit names the features that the weights must have been fitted to. Raise the number with any change to
// the abstraction, the error ids or the ranker's inputs.
const Fit = "macer-features2"

// Weights is what models/training/macer.py fits. It is safe for concurrent use.
type Weights struct {
	Features map[string]int // a feature's index in the binary vector
	Repairs  []repair
	Classes  []class
	// Root gives the chance that the repair is a replacement. Kinds choose among the other three.
	Root    learned.Network
	Kinds   map[string]linear
	Fluency fluency
	Ranker  learned.Ranker
}

// step deletes a run of abstract tokens, inserts one, or both.
type step struct {
	Delete []string `json:"delete"`
	Insert []string `json:"insert"`
}

// repair is what a fix does to a line, from left to right.
type repair struct {
	Name  string
	Kind  string // insert, delete, replace or mixed
	Steps []step
	Count int // of examples
}

// class is an error id with a repair.
type class struct {
	Error      string
	Repair     int
	Count      int
	Score      linear
	Prototypes []sparse
	Profile    map[string]tree // for each bigram, whether it is the one to edit
}

// Load reads one language's weights.
func Load(data []byte) (*Weights, error) { return learned.Load[Weights](data, Fit) }

// LoadUnranked reads weights that may have no ranker yet, since it is fitted to what they propose.
func LoadUnranked(data []byte) (*Weights, error) {
	w, err := learned.Load[unranked](data, Fit)
	return (*Weights)(w), err
}

// Valid reports whether the weights are whole.
func (w Weights) Valid() bool { return unranked(w).Valid() && w.Ranker.Valid() }

type unranked Weights

// Valid reports whether every index in the weights leads somewhere.
func (w unranked) Valid() bool {
	n := len(w.Features)
	ok := w.Root.Inputs() == n && (w.Ranker.Network == nil || w.Ranker.Valid())
	for _, i := range w.Features {
		ok = ok && 0 <= i && i < n
	}
	for _, kind := range w.Kinds {
		ok = ok && kind.Weights.valid(n)
	}
	used := map[int]bool{}
	for _, c := range w.Classes {
		used[c.Repair] = true
		hasRepair := 0 <= c.Repair && c.Repair < len(w.Repairs) && len(w.Repairs[c.Repair].Steps) > 0
		ok = ok && hasRepair && c.Score.Weights.valid(n)
		for _, p := range c.Prototypes {
			ok = ok && p.valid(n)
		}
		for _, t := range c.Profile {
			ok = ok && t.valid(n)
		}
	}
	return ok && len(used) == len(w.Repairs)
}

// vector is binary, and holds the known features.
type vector struct {
	set  []bool
	ones []int
}

func (w *Weights) encode(features []string) vector {
	x := vector{set: make([]bool, len(w.Features))}
	for _, name := range features {
		if i, known := w.Features[name]; known {
			x.set[i] = true
			x.ones = append(x.ones, i)
		}
	}
	return x
}

type sparse struct {
	Index []int
	Value []float64
}

func (s sparse) valid(features int) bool {
	outOfRange := func(i int) bool { return i < 0 || i >= features }
	return len(s.Index) == len(s.Value) && !slices.ContainsFunc(s.Index, outOfRange)
}

func (s sparse) dot(x vector) float64 {
	sum := 0.0
	for i, index := range s.Index {
		if x.set[index] {
			sum += s.Value[i]
		}
	}
	return sum
}

// linear is a logistic regression.
type linear struct {
	Weights sparse
	Bias    float64
}

func (l linear) probability(x vector) float64 { return sigmoid(l.Weights.dot(x) + l.Bias) }

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// tree is a decision tree. A node is a leaf's probability alone, or a feature with the nodes to go to
// when it is absent and present.
type tree [][]float64

// valid asks that a node's children come after it, so that every walk ends.
func (t tree) valid(features int) bool {
	for i, node := range t {
		later := func(child float64) bool { return float64(i+1) <= child && child < float64(len(t)) }
		isBranch := len(node) == 3 && 0 <= node[0] && node[0] < float64(features) && later(node[1]) && later(node[2])
		if len(node) != 1 && !isBranch {
			return false
		}
	}
	return len(t) > 0
}

func (t tree) probability(x vector) float64 {
	node := t[0]
	for len(node) > 1 {
		if x.set[int(node[0])] {
			node = t[int(node[2])]
		} else {
			node = t[int(node[1])]
		}
	}
	return node[0]
}
