package worker

import (
	"slices"
	"testing"
)

// read stands in for the backbone, and returns how many tokens it had to run.
func read(c *cache, tree Tree) int {
	_, _, pending := c.insert(tree)
	for _, n := range pending {
		if n.parent != nil && n.parent.keysAndValues == nil {
			panic("a token came before its parent")
		}
		n.keysAndValues = []float32{}
	}
	c.trim()
	return len(pending)
}

func TestOnlyUnseenTokensAreRun(t *testing.T) {
	c := &cache{root: &node{}}
	for _, step := range []struct {
		tree Tree
		want int
	}{
		{Tree{Branches: [][]int32{{1, 2, 3, 4}}}, 5}, // with the start token
		{Tree{Branches: [][]int32{{1, 2, 9, 4}}}, 2},
		{Tree{Prefix: []int32{1, 2}, Branches: [][]int32{{7, 8}, {3, 4}, {7, 9}, {}}}, 3},
	} {
		if got := read(c, step.tree); got != step.want {
			t.Errorf("%v ran %d tokens, not %d", step.tree, got, step.want)
		}
	}
}

func TestTheOldestTokensAreDropped(t *testing.T) {
	c := &cache{root: &node{}}
	long := func(token int32) Tree { return Tree{Prefix: slices.Repeat([]int32{token}, cacheLimit*2/5)} }
	for _, token := range []int32{1, 2, 1, 3} {
		read(c, long(token))
	}
	held := -1
	c.root.walk(func(*node) { held++ })
	if held != c.size || held > cacheLimit || read(c, long(1)) != 0 || read(c, long(2)) == 0 {
		t.Errorf("the cache holds %d tokens and counts %d, or dropped the wrong ones", held, c.size)
	}
}
