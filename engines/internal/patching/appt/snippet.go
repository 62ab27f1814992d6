package appt

import "darn/engines/internal/common/feature"

// Truncation says which tokens of a long snippet are kept.
type Truncation string

// The paper's four truncations, and darn's.
const (
	Head        Truncation = "head"
	Tail        Truncation = "tail"
	Middle      Truncation = "middle"
	HeadAndTail Truncation = "hybrid"
	AtChange    Truncation = "change" // from a few tokens before the change
)

// Truncations lists them all.
var Truncations = []Truncation{Head, Tail, Middle, HeadAndTail, AtChange}

// position returns which of so many tokens a slot holds.
func (t Truncation) position(slot, slots, tokens, change int) int {
	spare := max(tokens-slots, 0)
	switch {
	case t == Tail, t == HeadAndTail && slot >= slots/2:
		return spare + slot
	case t == Middle:
		return spare/2 + slot
	case t == AtChange:
		return max(change-slots/6, 0) + slot
	}
	return slot
}

// Snippets lays out pairs of sequences, which alternate in branches. A value is a row of the branches' states,
// counted from 1; 0 is a gap or padding. The two snippets are aligned with gaps before their shared tail, so that
// what is combined at a position is the same token.
func Snippets(branches [][]int32, slots int, t Truncation) (before, after [][]float32) {
	first := 0
	for i := 0; i < len(branches); i += 2 {
		head, tail := feature.Shared(branches[i], branches[i+1])
		width := max(len(branches[i]), len(branches[i+1]))
		lay := func(length int) []float32 {
			rows := make([]float32, slots)
			for slot := range rows {
				switch at := t.position(slot, slots, width, head); {
				case at < length-tail:
					rows[slot] = float32(first + at + 1)
				case at >= width-tail && at < width:
					rows[slot] = float32(first + at - (width - length) + 1)
				}
			}
			first += length
			return rows
		}
		before = append(before, lay(len(branches[i])))
		after = append(after, lay(len(branches[i+1])))
	}
	return before, after
}
