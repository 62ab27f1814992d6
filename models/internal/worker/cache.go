package worker

import (
	"maps"
	"slices"
)

// node is a token after a particular sequence of others.
type node struct {
	token    int32
	position int
	slot     int // where the device keeps its keys and values
	parent   *node
	children map[int32]*node
	used     int // the last insertion that passed through it; never less than a child's

	// These are set once it has been through the backbone, and stay good after it leaves the cache.
	done         bool
	state, final []float32
	step         Step
	next         []Choice
	logSum       float32 // turns a logit of the next token into its log-probability
}

// cache is a trie of everything read lately. An edit's unchanged prefix is found in it, and so is the
// part that candidate patches share.
type cache struct {
	root            *node
	capacity, clock int
	free            []int // slots; the last is taken first
}

func newCache(start int32, capacity int) cache {
	c := cache{root: &node{token: start}, capacity: capacity}
	for slot := capacity - 1; slot > 0; slot-- {
		c.free = append(c.free, slot)
	}
	return c
}

// parts shares out the indexes of a tree's branches, so that each part fits in the cache with the prefix. They are in
// sorted order, in which the nodes of a batch share most of their ancestors, which keeps attention small.
func (c *cache) parts(tree Tree) [][]int {
	order := make([]int, len(tree.Branches))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return slices.Compare(tree.Branches[a], tree.Branches[b]) })
	parts, size := [][]int{nil}, len(tree.Prefix)
	for _, i := range order {
		size += len(tree.Branches[i])
		if size >= c.capacity {
			parts = append(parts, nil)
			size = len(tree.Prefix) + len(tree.Branches[i])
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], i)
	}
	return parts
}

// insert adds one part of a tree, and sets its branches' nodes. It returns the prefix's last node, and the nodes
// that have yet to be run, parents first.
func (c *cache) insert(tree Tree, part []int, branches [][]*node) (prefix *node, pending []*node) {
	c.clock++
	var fresh []*node
	touch := func(n *node) *node {
		if n.used != c.clock && !n.done {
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
			fresh = append(fresh, parent.children[token])
		}
		return touch(parent.children[token])
	}
	prefix = touch(c.root)
	for _, token := range tree.Prefix {
		prefix = descend(prefix, token)
	}
	for _, i := range part {
		at := prefix
		for _, token := range tree.Branches[i] {
			at = descend(at, token)
			branches[i] = append(branches[i], at)
		}
	}
	c.evict(len(fresh) - len(c.free))
	for _, n := range fresh {
		last := len(c.free) - 1
		n.slot = c.free[last]
		c.free = c.free[:last]
	}
	return prefix, pending
}

// evict frees count slots, starting with the leaves that were used longest ago.
func (c *cache) evict(count int) {
	if count <= 0 {
		return
	}
	var all []*node
	var walk func(n *node)
	walk = func(n *node) {
		for child := range maps.Values(n.children) {
			walk(child)
		}
		all = append(all, n)
	}
	walk(c.root)
	slices.SortStableFunc(all, func(a, b *node) int { return a.used - b.used }) // so a child stays before its parent
	for _, n := range all[:count] {
		delete(n.parent.children, n.token)
		c.free = append(c.free, n.slot)
	}
}
