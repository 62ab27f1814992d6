package appt

import (
	"slices"
	"testing"
)

func TestSnippetsAlignAroundAChange(t *testing.T) {
	// Two shared tokens, then one that becomes three, then two more shared.
	before, after := snippet(0, 5, 2, 2, 7), snippet(5, 7, 2, 2, 7)
	if !slices.Equal(before[:8], []float32{1, 2, 3, 0, 0, 4, 5, 0}) || !slices.Equal(after[:8], []float32{6, 7, 8, 9, 10, 11, 12, 0}) {
		t.Errorf("got %v and %v", before, after)
	}
}
