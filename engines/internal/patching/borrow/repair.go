package borrow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/shrink"
)

// Job is what a repair is given.
type Job struct {
	Test shrink.Test
	// Confirm judges a change that has passed Test again, with no short cut.
	Confirm func(context.Context, analysis.Edits) (bool, error)
	// Vet reports whether a solution passes the tests. It is asked only if taking all of the solution does not.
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
	doubted bool
	shrunk  bool
}

const (
	perBatch = 64
	// These are how many pieces are tried before any whole solution is, and in all.
	firstPieces, mostPieces = 128, 640
	// smallEnough is the size, in tokens, of a patch that is not worth trying to better with another solution.
	smallEnough = 6
	// patience is how many solutions in a row may fail to give a smaller patch.
	patience = 3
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
	best = patch.Patch{Edits: f.edits, Title: titleOf(l.program.file, f.edits), Prior: 1}
	best.Origin = patch.Origin{Generator: Generator, Rule: "differences"}
	return best, true, nil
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
	return patience - 1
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
		n -= perBatch
	}
	return pieces, nil
}

// test judges the candidates that have not been judged before, and records those that pass.
func (r *repair) test(ctx context.Context, candidates []analysis.Edits) ([]bool, error) {
	file := r.program.file
	texts := make([]string, len(candidates))
	var fresh []analysis.Edits
	for i, edits := range candidates {
		texts[i] = edits.Apply(file.Text)
		if _, judged := r.verdicts[texts[i]]; !judged {
			r.verdicts[texts[i]] = false
			fresh = append(fresh, edits)
		}
	}
	var passes []bool
	var err error
	if len(fresh) > 0 {
		passes, err = r.Test(ctx, fresh)
	}
	for i, passed := range passes {
		if passed {
			r.verdicts[fresh[i].Apply(file.Text)] = true
			r.found = append(r.found, found{edits: fresh[i], size: r.sizeOf(fresh[i])})
		}
	}
	verdicts := make([]bool, len(candidates))
	for i, text := range texts {
		verdicts[i] = r.verdicts[text]
	}
	return verdicts, err
}

// tidyTest is test, except that a candidate fails if it has more useless code than is allowed.
func (r *repair) tidyTest(allowed int) shrink.Test {
	return func(ctx context.Context, candidates []analysis.Edits) ([]bool, error) {
		before := len(r.found)
		passes, err := r.test(ctx, candidates)
		for i, edits := range candidates {
			if passes[i] && r.wasteAfter(edits) > allowed {
				passes[i] = false
				for j := before; j < len(r.found); j++ {
					r.found[j].doubted = r.found[j].doubted || slices.Equal(r.found[j].edits, edits)
				}
			}
		}
		return passes, err
	}
}

func (r *repair) wasteAfter(edits analysis.Edits) int {
	file, err := r.program.file.Language.Parse(edits.Apply(r.program.file.Text))
	if err != nil {
		return 0
	}
	return r.wasteIn(file)
}

// transplant makes all the differences from one solution, and then undoes as many as it can.
func (r *repair) transplant(ctx context.Context, p *plan, deadline time.Time) error {
	changes, edits, err := r.passingWhole(ctx, p)
	if err == nil && changes == nil {
		if passes, err := r.Vet(ctx, p.lent.file); !passes {
			return err
		}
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
	_, err = whole.Least(ctx, r.tidyTest(max(r.waste, r.wasteAfter(edits))), deadline)
	return err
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
	const mostDoubted = 8
	for doubted := 0; doubted < mostDoubted; {
		slices.SortStableFunc(r.found, func(a, b found) int { return a.size - b.size })
		i := slices.IndexFunc(r.found, func(f found) bool { return !f.doubted })
		if i < 0 {
			return nil, nil
		}
		f := r.found[i]
		switch {
		case !f.shrunk && f.size > 1 && doubted == 0:
			before := len(r.found)
			test := r.tidyTest(max(r.waste, r.wasteAfter(f.edits)))
			if _, err := shrink.Least(ctx, r.program.file, f.edits, test, r.Deadline); err != nil {
				return nil, err
			}
			r.found[i].shrunk = true
			for j := before; j < len(r.found); j++ {
				r.found[j].shrunk = true
			}
		case replaces(r.program.file, f.edits):
			r.found[i].doubted = true
		default:
			if ok, err := r.Confirm(ctx, f.edits); ok || err != nil {
				return &f, err
			}
			r.found[i].doubted = true
			doubted++
		}
	}
	return nil, nil
}
