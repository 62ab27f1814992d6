// Package mend turns proposals into checked fixes: for one error, and for a whole file.
// It decides what counts as mending an error. It never uses the backbone.
package mend

import (
	"cmp"
	"context"
	"math"
	"slices"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/engines/internal/macer"
	"darn/engines/internal/verify"
)

// Proposals are compiled in rounds of these sizes, likeliest first, until there are enough fixes.
var rounds = []int{6, 10, 16, 24}

const (
	// A proposal must be at least this likely. With enough tries, some nonsense always compiles.
	farFetched = 0.001
	// A rival must be at least this likely, for each unit of the best fix's probability.
	negligible = 0.004
)

// Fix is a checked edit that removes one error.
type Fix struct {
	verify.Outcome
	Title string
	// Score is the proposal's probability, among those that the compiler has not ruled out.
	Score float64

	prior float64 // its probability before any was ruled out
	sure  bool    // any new error was surely hidden by the one that it removes
}

type proposal struct {
	edits       func() analysis.Edits
	title       func() string
	probability float64
}

// Fixes returns up to n fixes for one of a subject's errors, best first. Each causes no error.
func Fixes(ctx context.Context, s *verify.Subject, target compiler.Error, n int) ([]Fix, error) {
	fixes, err := attempt(ctx, s, target, n)
	fixes = slices.DeleteFunc(fixes, func(f Fix) bool { return !f.sure })
	// An error cannot have been hidden if a fix that is at least as likely leaves no such error.
	fewest := math.MaxInt
	fixes = slices.DeleteFunc(fixes, func(f Fix) bool {
		fewest = min(fewest, len(f.New))
		return len(f.New) > fewest
	})
	return fixes[:min(len(fixes), n)], err
}

// attempt returns the proposals that remove the target and may be progress, best first.
func attempt(ctx context.Context, s *verify.Subject, target compiler.Error, n int) ([]Fix, error) {
	proposals, err := propose(s, target)
	if err != nil {
		return nil, err
	}
	var fixes []Fix
	clean, open, floor := 0, 1.0, farFetched
	for _, size := range rounds {
		batch := proposals[:min(size, len(proposals))]
		proposals = proposals[len(batch):]
		batch = slices.DeleteFunc(batch, func(p proposal) bool { return p.probability < floor })
		if clean >= n || len(batch) == 0 {
			break
		}
		outcomes, err := check(ctx, s, target, batch, n-clean)
		if err != nil {
			return nil, err
		}
		for i, o := range outcomes {
			verdict := judge(s, target, o)
			if verdict == rejected {
				open -= batch[i].probability
			}
			if verdict == rejected || batch[i].probability < floor {
				continue
			}
			fixes = append(fixes, Fix{Outcome: o, Title: batch[i].title(), prior: batch[i].probability, sure: verdict == accepted})
			if verdict == accepted {
				clean, floor = clean+1, max(floor, negligible*batch[i].probability)
			}
		}
	}
	for i := range fixes {
		fixes[i].Score = min(fixes[i].prior/max(open, 1e-9), 1)
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int { return cmp.Compare(merit(b.prior, b.Errors), merit(a.prior, a.Errors)) })
	return fixes, nil
}

// merit weighs how likely the steps so far were against the errors that are left.
func merit(probability float64, errs []compiler.Error) float64 {
	return math.Log(probability) - 3*math.Log2(1+float64(len(errs)))
}

// check screens a batch, and links those that pass until enough do. It returns outcomes up to there.
func check(ctx context.Context, s *verify.Subject, target compiler.Error, batch []proposal, enough int) ([]verify.Outcome, error) {
	edits := make([]analysis.Edits, len(batch))
	for i, p := range batch {
		edits[i] = p.edits()
	}
	outcomes, err := s.Screen(ctx, edits)
	if err != nil {
		return nil, err
	}
	done := 0
	for enough > 0 && done < len(outcomes) {
		start := done
		for linking := 0; done < len(outcomes) && linking < enough; done++ {
			if len(outcomes[done].Errors) == 0 {
				linking++
			}
		}
		if err := s.Confirm(ctx, outcomes[start:done]); err != nil {
			return nil, err
		}
		for _, o := range outcomes[start:done] {
			if judge(s, target, o) == accepted {
				enough--
			}
		}
	}
	return outcomes[:done], nil
}

func propose(s *verify.Subject, target compiler.Error) ([]proposal, error) {
	if !s.Compiled() { // the parser's only errors are missing tokens, and only it can vouch for a fix
		token := target.Quotes()[0]
		return []proposal{{
			edits: func() analysis.Edits {
				return analysis.Edits{{Span: analysis.Span{Start: target.At, End: target.At}, Text: token}}
			},
			title:       func() string { return "Insert '" + token + "'" },
			probability: 1,
		}}, nil
	}
	weights, err := macer.Embedded()
	if err != nil {
		return nil, err
	}
	var proposals []proposal
	for _, p := range weights.Propose(s.File, target) {
		proposals = append(proposals, proposal{p.Edits, p.Title, p.Probability})
	}
	return proposals, nil
}
