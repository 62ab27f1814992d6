package worker

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// read stands in for the backbone, and returns how many tokens it had to run.
func read(t *testing.T, c *cache, tree Tree) (ran int) {
	branches := make([][]*node, len(tree.Branches))
	for _, part := range c.parts(tree) {
		_, pending := c.insert(tree, part, branches)
		for _, n := range pending {
			owners := map[int]bool{}
			for a := n; a != nil; a = a.parent {
				if a != n && !a.done || owners[a.slot] || slices.Contains(c.free, a.slot) {
					t.Fatal("a token's ancestor has not been run, or has lost its slot")
				}
				owners[a.slot] = true
			}
			n.done = true
		}
		ran += len(pending)
	}
	for i, branch := range branches {
		wasRead := func(n *node, token int32) bool { return n.done && n.token == token }
		if !slices.EqualFunc(branch, tree.Branches[i], wasRead) {
			t.Fatalf("branch %d was not read", i)
		}
	}
	return ran
}

func TestOnlyUnseenTokensAreRun(t *testing.T) {
	c := newCache(0, 100)
	for _, step := range []struct {
		tree Tree
		want int
	}{
		{Tree{Branches: [][]int32{{1, 2, 3, 4}}}, 5}, // with the start token
		{Tree{Branches: [][]int32{{1, 2, 9, 4}}}, 2},
		{Tree{Prefix: []int32{1, 2}, Branches: [][]int32{{7, 8}, {3, 4}, {7, 9}, {}}}, 3},
	} {
		if got := read(t, &c, step.tree); got != step.want {
			t.Errorf("%v ran %d tokens, not %d", step.tree, got, step.want)
		}
	}
}

func TestTheOldestTipsAreDropped(t *testing.T) {
	c := newCache(0, 101)
	long := func(token int32) Tree { return Tree{Prefix: slices.Repeat([]int32{token}, 40)} }
	for _, token := range []int32{1, 2, 1, 3} {
		read(t, &c, long(token))
	}
	if first, second := read(t, &c, long(1)), read(t, &c, long(2)); first != 0 || second != 20 {
		t.Errorf("%d and %d tokens were run again", first, second)
	}
}

func TestTreesLargerThanTheCacheAreReadWhole(t *testing.T) {
	c, random := newCache(0, 24), rand.New(rand.NewPCG(1, 1))
	tokens := func() (ids []int32) {
		for range random.IntN(12) {
			ids = append(ids, random.Int32N(3))
		}
		return ids
	}
	for range 500 {
		tree := Tree{Prefix: tokens()}
		for range random.IntN(20) {
			tree.Branches = append(tree.Branches, tokens())
		}
		read(t, &c, tree)
	}
}
