package appt

import (
	"fmt"
	"testing"
)

func TestSnippetsAreAlignedAndCut(t *testing.T) {
	// Three shared tokens, then one that becomes three, then two more shared. The second's rows start at 7.
	pair := [][]int32{{1, 2, 3, 4, 8, 9}, {1, 2, 3, 5, 6, 7, 8, 9}}
	for truncation, want := range map[Truncation]string{
		Head:        "[[1 2 3 4 0 0]] [[7 8 9 10 11 12]]",
		Tail:        "[[3 4 0 0 5 6]] [[9 10 11 12 13 14]]",
		Middle:      "[[2 3 4 0 0 5]] [[8 9 10 11 12 13]]",
		HeadAndTail: "[[1 2 3 0 5 6]] [[7 8 9 12 13 14]]",
		AtChange:    "[[3 4 0 0 5 6]] [[9 10 11 12 13 14]]",
	} {
		if got := fmt.Sprint(Snippets(pair, 6, truncation)); got != want {
			t.Errorf("%s gives %s", truncation, got)
		}
	}
}
