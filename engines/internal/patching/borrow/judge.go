package borrow

import (
	"context"
	"slices"

	"darn/analysis"
	"darn/engines/internal/patching/shrink"
)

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

// settle verifies the smallest candidates until one holds, and reports whether the first did.
func (r *repair) settle(ctx context.Context) (held bool, err error) {
	const most = 8
	for failed := range most {
		f := r.smallest()
		if f == nil || f.verified {
			return failed == 0, nil
		}
		if f.verified, err = r.Verify(ctx, f.edits); f.verified || err != nil {
			return failed == 0, err
		}
		f.doubted = true
		if err := r.retest(ctx, f.edits); err != nil {
			return false, err
		}
	}
	return false, nil
}

// smallest returns nil if no candidate is left.
func (r *repair) smallest() *found {
	slices.SortStableFunc(r.found, func(a, b found) int { return a.size - b.size })
	if i := slices.IndexFunc(r.found, func(f found) bool { return !f.doubted }); i >= 0 {
		return &r.found[i]
	}
	return nil
}

// retest judges again the candidates that passed before one was found to fail.
func (r *repair) retest(ctx context.Context, failed analysis.Edits) error {
	text := r.program.file.Text
	r.verdicts[failed.Apply(text)] = false
	var unsure []*found
	var batch []analysis.Edits
	for i, f := range r.found {
		if !f.doubted && !f.verified {
			unsure, batch = append(unsure, &r.found[i]), append(batch, f.edits)
		}
	}
	if len(batch) == 0 {
		return nil
	}
	passes, err := r.Test(ctx, batch)
	if err != nil {
		return err
	}
	for i, f := range unsure {
		f.doubted, r.verdicts[f.edits.Apply(text)] = !passes[i], passes[i]
	}
	return nil
}
