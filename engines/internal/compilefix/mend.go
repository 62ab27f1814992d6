// Package compilefix turns proposals into checked fixes: for one error, and for a whole file.
// It decides what counts as mending an error. It never uses the backbone.
package compilefix

import (
	"cmp"
	"context"
	"math"
	"slices"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix/propose"
)

// Shown is how many fixes an error gets in an editor.
const Shown = 3

// Proposals are compiled in rounds of these sizes, likeliest first, until there are enough fixes.
var rounds = []int{4, 8, 12, 24}

const (
	// A learned repair must be at least this likely. MACER tries so many that some nonsense always compiles.
	farFetched = 0.0005
	// A rival must be at least this likely, for each unit of the best fix's probability.
	negligible = 0.002
)

// Fix is a checked edit that removes one error.
type Fix struct {
	verify.Variant
	Title  string
	Source string
	// Score is the chance that this is the author's own fix, given what the compiler has ruled out.
	Score float64

	prior float64 // its probability before any was ruled out
	sure  bool    // any new error was surely hidden by the one that it removes
}

// Mender is safe for concurrent use.
type Mender struct{ propose.Proposer }

// Preferred reports whether a fix is safe to apply unseen. docs/results.md has the precision of those that are.
func (f Fix) Preferred() bool { return f.sure && f.Score >= 0.9 && f.Source != "parser" }

// Fixes returns up to n fixes for one of a subject's errors, best first. Each causes no error.
func (m Mender) Fixes(ctx context.Context, s *verify.Subject, index, n int) ([]Fix, error) {
	fixes, err := m.attempt(ctx, s, index, n)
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
func (m Mender) attempt(ctx context.Context, s *verify.Subject, index, n int) ([]Fix, error) {
	target, proposals := s.Errors[index], m.proposals(s, index)
	var fixes []Fix
	clean, open, floor := 0, 1.0, 0.0
	for _, size := range rounds {
		batch := proposals[:min(size, len(proposals))]
		proposals = proposals[len(batch):]
		batch = slices.DeleteFunc(batch, func(p propose.Proposal) bool { return p.Probability < floor })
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
				open -= batch[i].Probability
			}
			if verdict == rejected || batch[i].Probability < floor {
				continue
			}
			fixes = append(fixes, Fix{Variant: o, Title: batch[i].Title, Source: batch[i].Source, prior: batch[i].Probability, sure: verdict == accepted})
			if verdict == accepted {
				clean, floor = clean+1, max(floor, negligible*batch[i].Probability)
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
func check(ctx context.Context, s *verify.Subject, target compiler.Error, batch []propose.Proposal, enough int) ([]verify.Variant, error) {
	edits := make([]analysis.Edits, len(batch))
	for i, p := range batch {
		edits[i] = p.Edits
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

func (m Mender) proposals(s *verify.Subject, index int) []propose.Proposal {
	target := s.Errors[index]
	if !s.Compiled() { // the parser's only errors are missing tokens, and only it can vouch for a fix
		token := target.Quotes()[0]
		edits := analysis.Edits{{Span: analysis.Span{Start: target.At, End: target.At}, Text: token}}
		return []propose.Proposal{{Edits: edits, Title: "Insert '" + token + "'", Source: "parser", Probability: 0.5}}
	}
	if len(s.File.Code) == 0 {
		return nil
	}
	return slices.DeleteFunc(m.Propose(s.File, s.Errors, index), func(p propose.Proposal) bool {
		return (p.Source == propose.MACER || p.Source == propose.Course) && p.Probability < farFetched
	})
}
