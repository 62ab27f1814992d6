package shrink

import (
	"context"
	"fmt"
	"slices"
	"time"

	"darn/analysis"
)

// perRound is how many candidates are judged at once.
const perRound = 32

// Change is a change in parts, each of which can be made or left out. With all of them made, it passes.
type Change struct {
	// Weights holds each part's size.
	Weights []int
	// Groups are the sets of parts that are worth undoing together, or keeping alone.
	Groups [][]int
	// Write returns the edits that make some of the parts, or nil if those parts give no program.
	Write func(made []bool) analysis.Edits
}

// move leaves out the parts that are set.
type move struct {
	undoes []bool
	// failedAt is the weight of the change when the move last failed, or 0 if it has not.
	failedAt int
	passed   bool
}

type reduction struct {
	Change
	made   []bool
	edits  analysis.Edits
	moves  []*move
	judged map[string]bool // the candidates that have been tried, by their parts and by their edits
}

// Least returns the edits of the lightest set of parts that it finds to pass by the deadline, or nil if it finds none
// lighter than the whole.
func (c Change) Least(ctx context.Context, test Test, deadline time.Time) (analysis.Edits, error) {
	r := &reduction{Change: c, made: slices.Repeat([]bool{true}, len(c.Weights)), judged: map[string]bool{}}
	for _, group := range c.Groups {
		inside, outside := make([]bool, len(r.made)), slices.Clone(r.made)
		for _, part := range group {
			inside[part], outside[part] = true, false
		}
		r.moves = append(r.moves, &move{undoes: inside})
		if 2*r.weight(inside) < r.weight(r.made) && len(c.Groups) <= perRound {
			r.moves = append(r.moves, &move{undoes: outside})
		}
	}
	timed, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	for timed.Err() == nil {
		batch := r.nextBatch()
		if len(batch) == 0 {
			break
		}
		if err := r.judge(timed, batch, test); err != nil && timed.Err() == nil {
			return r.edits, err
		}
	}
	return r.edits, ctx.Err()
}

func (r *reduction) weight(parts []bool) (sum int) {
	for i, set := range parts {
		if set {
			sum += r.Weights[i]
		}
	}
	return sum
}

func without(made, undone []bool) []bool {
	rest := slices.Clone(made)
	for i := range rest {
		rest[i] = rest[i] && !undone[i]
	}
	return rest
}

type candidate struct {
	move  *move // nil if it joins several
	made  []bool
	edits analysis.Edits
}

// nextBatch joins the moves that have passed alone. It then takes the moves that are untried, largest first, and
// once there are none, those that failed when the change was larger.
func (r *reduction) nextBatch() (batch []candidate) {
	weight := r.weight(r.made)
	left := map[*move]int{}
	r.moves = slices.DeleteFunc(r.moves, func(m *move) bool {
		left[m] = r.weight(without(r.made, m.undoes))
		return left[m] == weight || left[m] == 0
	})
	slices.SortStableFunc(r.moves, func(a, b *move) int { return left[a] - left[b] })

	offer := func(m *move, made []bool) {
		if len(batch) == perRound {
			return
		}
		if m != nil {
			m.failedAt, m.passed = weight, false
		}
		if edits := r.fresh(made); edits != nil {
			batch = append(batch, candidate{m, made, edits})
		}
	}
	joined := r.made
	for _, m := range r.moves {
		if m.passed {
			alone := without(r.made, m.undoes)
			offer(m, alone)
			joined = without(joined, m.undoes)
			offer(nil, joined)
		}
	}
	for _, m := range r.moves {
		if m.failedAt == 0 {
			offer(m, without(r.made, m.undoes))
		}
	}
	if len(batch) > 0 {
		return batch
	}
	for _, m := range slices.Backward(r.moves) {
		if m.failedAt > weight {
			offer(m, without(r.made, m.undoes))
		}
	}
	return batch
}

// fresh returns the edits that make some parts, or nil if they give no program or one that has been tried.
func (r *reduction) fresh(made []bool) analysis.Edits {
	if !r.firstSight(made) {
		return nil
	}
	edits := r.Write(made)
	if len(edits) == 0 || !r.firstSight(edits) {
		return nil
	}
	return edits
}

func (r *reduction) firstSight(value any) bool {
	key := fmt.Sprint(value)
	seen := r.judged[key]
	r.judged[key] = true
	return !seen
}

// judge tests a batch, and moves on to the lightest candidate that passes.
func (r *reduction) judge(ctx context.Context, batch []candidate, test Test) error {
	edits := make([]analysis.Edits, len(batch))
	for i, c := range batch {
		edits[i] = c.edits
	}
	passes, err := test(ctx, edits)
	for i, passed := range passes {
		if !passed {
			continue
		}
		c := batch[i]
		if c.move != nil {
			c.move.passed = true
		}
		if r.weight(c.made) < r.weight(r.made) {
			r.made, r.edits = c.made, c.edits
		}
	}
	return err
}
