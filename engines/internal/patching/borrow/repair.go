package borrow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/patching/shrink"
)

// Job is what a repair is given.
type Job struct {
	// Test judges many candidates quickly, and Verify one that has passed, thoroughly. After Verify has failed a
	// candidate, Test may be stricter.
	Test   shrink.Test
	Verify func(context.Context, analysis.Edits) (bool, error)
	// Confirm judges the best candidate once more, with no short cut.
	Confirm func(context.Context, analysis.Edits) (bool, error)
	// Vet reports whether a solution passes the tests.
	Vet      func(context.Context, *syntax.File) (bool, error)
	Deadline time.Time
}

// repair is one search for the smallest change that passes.
type repair struct {
	*Lender
	Job
	verdicts map[string]bool // by the text of the candidate
	found    []found         // every candidate that passed
	waste    int             // in the program itself
}

type found struct {
	edits analysis.Edits
	size  int
	// doubted says that it is not to be offered.
	doubted  bool
	verified bool
}

const (
	perBatch = 64
	// These are how many pieces are tried before any whole solution is, and in all.
	firstPieces, mostPieces = 64, 640
	// smallEnough is the size, in tokens, of a patch that is not worth trying to better with another solution.
	smallEnough = 6
	// patience is how many solutions in a row may fail to give a smaller patch.
	patience = 2
)

// Repair returns the smallest confirmed patch that it finds by the deadline, and reports whether it found one. It
// tries small pieces of many solutions. Then it makes every difference from a solution, and undoes all that the tests
// do not need. A patch that would replace the program is refused.
func (l *Lender) Repair(ctx context.Context, job Job) (best patch.Patch, ok bool, err error) {
	r := &repair{Lender: l, Job: job, verdicts: map[string]bool{}, waste: l.wasteIn(l.program.file)}
	searchEnds := time.Now().Add(time.Until(job.Deadline) * 4 / 5)
	timed, cancel := context.WithDeadline(ctx, searchEnds)
	defer cancel()
	if err := r.search(timed, searchEnds); err != nil && timed.Err() == nil {
		return best, false, err
	}
	f, err := r.finish(ctx)
	if f == nil || err != nil {
		return best, false, cmp.Or(err, ctx.Err())
	}
	best = patch.Patch{Edits: f.edits, Title: rewrite.For(l.program.file).Summary(f.edits), Prior: 1}
	best.Origin = patch.Origin{Generator: Generator, Rule: "differences"}
	return best, true, nil
}

// reduce runs a reduction, and runs it again while the tests that its result fails make Test stricter.
func (r *repair) reduce(ctx context.Context, reduction func() error) error {
	const most = 4
	for range most {
		if err := reduction(); err != nil {
			return err
		}
		if held, err := r.settle(ctx); held || err != nil {
			return err
		}
	}
	return nil
}

// least is the size of the smallest patch so far.
func (r *repair) least() int {
	least := int(never)
	for _, f := range r.found {
		if !f.doubted {
			least = min(least, f.size)
		}
	}
	return least
}

func (r *repair) search(ctx context.Context, deadline time.Time) error {
	pieces := r.allPieces()
	pieces = pieces[:min(len(pieces), mostPieces)]
	pieces, err := r.tryPieces(ctx, pieces, firstPieces)
	fruitless := 0
	for _, p := range r.plans {
		before := r.least()
		if err != nil || before <= smallEnough || fruitless >= r.patience() {
			break
		}
		err = r.transplant(ctx, p, deadline)
		if err == nil {
			pieces, err = r.tryPieces(ctx, pieces, perBatch)
		}
		fruitless++
		if r.least() < before {
			fruitless = 0
		}
	}
	if err == nil && r.least() > smallEnough {
		_, err = r.tryPieces(ctx, pieces, len(pieces))
	}
	return err
}

// patience is greater while the smallest patch is a large share of the program.
func (r *repair) patience() int {
	if 4*r.least() > len(r.program.file.Tokens) {
		return len(r.plans)
	}
	return patience
}

// tryPieces tries some of the pieces that are smaller than the smallest patch, and returns those that are left.
func (r *repair) tryPieces(ctx context.Context, pieces []*piece, n int) ([]*piece, error) {
	for n > 0 && len(pieces) > 0 {
		least := r.least()
		var batch []analysis.Edits
		for ; len(pieces) > 0 && len(batch) < perBatch; pieces = pieces[1:] {
			if pieces[0].weight >= least {
				continue
			}
			if edits := pieces[0].edits(); len(edits) > 0 {
				batch = append(batch, edits)
			}
		}
		if _, err := r.tidyTest(r.waste)(ctx, batch); err != nil {
			return nil, err
		}
		if _, err := r.settle(ctx); err != nil {
			return nil, err
		}
		n -= perBatch
	}
	return pieces, nil
}

// transplant makes all the differences from one solution, and then undoes as many as it can.
func (r *repair) transplant(ctx context.Context, p *plan, deadline time.Time) error {
	if passes, err := r.Vet(ctx, p.lent.file); !passes {
		return err
	}
	changes, edits, err := r.passingWhole(ctx, p)
	if err == nil && changes == nil {
		p = r.plan(p.cautious())
		changes, edits, err = r.passingWhole(ctx, p)
	}
	if err != nil || changes == nil {
		return err
	}
	whole := shrink.Change{Write: func(made []bool) analysis.Edits {
		flags := p.only()
		for part, i := range changes {
			flags[i] = made[part]
		}
		return p.write(flags)
	}}
	for _, i := range changes {
		whole.Weights = append(whole.Weights, p.changes[i].weight())
	}
	for _, group := range p.groups() {
		var parts []int
		for _, i := range group {
			if part, ok := slices.BinarySearch(changes, i); ok {
				parts = append(parts, part)
			}
		}
		whole.Groups = append(whole.Groups, parts)
	}
	test := r.tidyTest(max(r.waste, r.wasteAfter(edits)))
	return r.reduce(ctx, func() error {
		_, err := whole.Least(ctx, test, deadline)
		return err
	})
}

// passingWhole returns the changes that turn the program into a solution, if that passes. It prefers to leave out
// those that cannot share a build.
func (r *repair) passingWhole(ctx context.Context, p *plan) ([]int, analysis.Edits, error) {
	var inside, every []int
	for i, c := range p.changes[:p.needed] {
		every = append(every, i)
		if !c.outside {
			inside = append(inside, i)
		}
	}
	for _, changes := range [][]int{inside, every} {
		edits := p.write(p.only(changes...))
		if len(edits) == 0 {
			continue
		}
		passes, err := r.test(ctx, []analysis.Edits{edits})
		if err != nil || passes[0] {
			return changes, edits, err
		}
	}
	return nil, nil, nil
}

// finish shrinks the smallest patch token by token, and confirms it. If it is not confirmed, the next is taken.
func (r *repair) finish(ctx context.Context) (*found, error) {
	const mostDoubted = 4
	if _, err := r.settle(ctx); err != nil {
		return nil, err
	}
	if f := r.smallest(); f != nil && f.size > 1 {
		edits := f.edits
		test := r.tidyTest(max(r.waste, r.wasteAfter(edits)))
		err := r.reduce(ctx, func() error {
			_, err := shrink.Least(ctx, r.program.file, edits, test, r.Deadline)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for i := range r.found {
		r.found[i].doubted = r.found[i].doubted || replaces(r.program.file, r.found[i].edits)
	}
	for range mostDoubted {
		_, err := r.settle(ctx)
		f := r.smallest()
		if f == nil || err != nil {
			return nil, err
		}
		if ok, err := r.Confirm(ctx, f.edits); ok || err != nil {
			return f, err
		}
		f.doubted = true
	}
	return nil, nil
}
