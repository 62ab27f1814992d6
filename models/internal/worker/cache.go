package worker

import (
	"maps"
	"slices"
)

// cacheLimit is in tokens. One holds about 50 kB for the default backbone.
const cacheLimit = 4096

// node is a token after a particular sequence of others.
type node struct {
	token    int32
	position int
	parent   *node
	children map[int32]*node
	used     int // the last request that passed through it; never less than a child's

	// These are set once it has been through the backbone.
	keysAndValues []float32
	state, final  []float32
	step          Step
	next          []Choice
	logSum        float32 // turns a logit of the next token into its log-probability
}

// cache is a trie of everything read lately. An edit's unchanged prefix is found in it, and so is the
// part that candidate patches share.
type cache struct {
	root        *node
	size, clock int
}

// insert adds a tree. It returns the prefix's last node, each branch's nodes, and the nodes that have
// yet to be run, parents first.
func (c *cache) insert(tree Tree) (prefix *node, branches [][]*node, pending []*node) {
	c.clock++
	touch := func(n *node) *node {
		if n.used != c.clock && n.keysAndValues == nil {
			pending = append(pending, n)
		}
		n.used = c.clock
		return n
	}
	descend := func(parent *node, token int32) *node {
		if parent.children == nil {
			parent.children = map[int32]*node{}
		}
		if parent.children[token] == nil {
			parent.children[token] = &node{token: token, position: parent.position + 1, parent: parent}
			c.size++
		}
		return touch(parent.children[token])
	}
	prefix = touch(c.root)
	for _, token := range tree.Prefix {
		prefix = descend(prefix, token)
	}
	// In sorted order, the nodes of a batch share most of their ancestors, which keeps attention small.
	order := make([]int, len(tree.Branches))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return slices.Compare(tree.Branches[a], tree.Branches[b]) })
	branches = make([][]*node, len(order))
	for _, i := range order {
		at := prefix
		for _, token := range tree.Branches[i] {
			at = descend(at, token)
			branches[i] = append(branches[i], at)
		}
	}
	return prefix, branches, pending
}

// trim drops the nodes of the oldest requests while the cache is over its limit. The last request's stay.
func (c *cache) trim() {
	if c.size <= cacheLimit {
		return
	}
	counts := map[int]int{}
	c.root.walk(func(n *node) { counts[n.used]++ })
	oldest := 0
	for _, used := range slices.Sorted(maps.Keys(counts)) {
		if oldest = used; c.size <= cacheLimit || used == c.clock {
			break
		}
		c.size -= counts[used]
	}
	c.root.walk(func(n *node) {
		maps.DeleteFunc(n.children, func(_ int32, child *node) bool { return child.used < oldest })
	})
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}
