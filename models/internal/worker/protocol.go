// Package worker is the child process that runs the backbone and the heads. Tokens and features come in
// and scores go out; hidden states and the key-value cache stay here. It never sees text.
//
// Every request says in full what it is about, and the cache only makes it cheaper. So a worker can be
// lost and replaced between any two requests.
package worker

// Setup says what to load.
type Setup struct {
	Device  string
	Folder  string // the checkpoint
	Graphs  string // the folder of the graphs built from it, for that device
	Start   int32  // the token that opens a document
	Threads int
	// Memory is what the weights and the cache may take together, in bytes.
	Memory int
	// Profile, if not empty, is a folder in which the runtime records what ran where.
	Profile string
}

// Plan says what graphs to build.
type Plan struct {
	Device, Folder, Graphs string
	StateLayer             int
}

// Tree is several token sequences that share a prefix.
type Tree struct {
	Prefix   []int32
	Branches [][]int32
}

// Tensor is a named input of a head.
type Tensor struct {
	Name   string
	Shape  []int64
	Values []float32
}

// Head is a small trained graph. Its input "states" has a row for each token of each branch, in order.
type Head struct {
	Name  string
	Graph []byte
	// Fit names the backbone and feature version at hand. A head fitted to any other is refused.
	Fit string
}

// Request is the argument of Read, States and Score.
type Request struct {
	ID uint64 // rises with each request, for Cancel
	Tree
	Head     Head     // for Score
	Features []Tensor // for Score
	// BodyOnly leaves out the output layer, for benchmarks. What it leaves in the cache is of no use to others.
	BodyOnly bool
}

// Choice is a possible next token.
type Choice struct {
	Token   int32
	LogProb float32
}

// Step is the model's score for one token.
type Step struct {
	LogProb float32
	Best    Choice  // what it expected most
	Entropy float32 // over its likeliest choices
}

// Reading holds the model's scores for a branch, and the tokens that it expects next, likeliest first.
type Reading struct {
	Steps []Step
	Next  []Choice
}
