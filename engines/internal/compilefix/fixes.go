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
	"darn/engines/internal/common/patch"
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

// parserSource is the generator of the fixes that are made with no compiler.
const parserSource = "parser"

// Fix is a checked patch that removes one error.
type Fix struct {
	patch.Patch
	// Reason is what the fix's source knows of the error's cause.
	propose.Reason
	Variant verify.Variant
	// Score is the chance that this is the author's own fix, given what the compiler has ruled out.
	Score float64
	// Guess says that the fix is below the floor, or implausible. It is shown only to those who ask for guesses.
	Guess bool

	sure bool // any new error was surely hidden by the one that it removes
}

// Preferred reports whether a fix is safe to apply unseen. docs/results.md has the precision of those that are.
func (f Fix) Preferred() bool {
	return f.sure && !f.Guess && f.Score >= 0.9 && f.Origin.Generator != parserSource
}

// Repairer finds the fixes and repairs of one language's programs. It is safe for concurrent use.
type Repairer struct {
	propose.Proposer
	language *Language
}

// For returns a language's repairer, with the embedded weights.
func For(language *Language) (Repairer, error) {
	proposer, err := propose.For(&language.Language)
	return Repairer{proposer, language}, err
}

// Fixes returns up to n fixes for one of a subject's errors, best first. Each causes no error.
func (r Repairer) Fixes(ctx context.Context, s *verify.Subject, index, n int) ([]Fix, error) {
	fixes, err := r.attempt(ctx, s, index, n)
	fixes = slices.DeleteFunc(fixes, func(f Fix) bool { return !f.sure })
	// An error cannot have been hidden if a fix that is at least as likely leaves no such error.
	fewest := math.MaxInt
	fixes = slices.DeleteFunc(fixes, func(f Fix) bool {
		fewest = min(fewest, len(f.Variant.New))
		return len(f.Variant.New) > fewest
	})
	return fixes[:min(len(fixes), n)], err
}

// NoSafeFix returns the cause of one of a subject's errors if a source says that no edit mends it safely.
// It runs no compiler.
func (r Repairer) NoSafeFix(s *verify.Subject, index int) (reason propose.Reason, ok bool) {
	r.Path = s.Path()
	return r.WhyNoFix(s.File, s.Errors, index)
}

// attempt returns the proposals that remove the target and may be progress, best first.
func (r Repairer) attempt(ctx context.Context, s *verify.Subject, index, n int) ([]Fix, error) {
	target := s.Errors[index]
	proposals := r.proposals(s, index)
	var fixes []Fix
	clean := 0   // how many fixes are accepted
	open := 1.0  // the probability that the compiler has not ruled out
	floor := 0.0 // the least prior that is still worth a compile
	for _, size := range rounds {
		batch := proposals[:min(size, len(proposals))]
		proposals = proposals[len(batch):]
		batch = slices.DeleteFunc(batch, func(p propose.Proposal) bool { return p.Prior < floor })
		if clean >= n || len(batch) == 0 {
			break
		}
		variants, err := r.check(ctx, s, target, batch, n-clean)
		if err != nil {
			return nil, err
		}
		for i, variant := range variants {
			verdict := r.language.judge(s, target, variant)
			if verdict == rejected {
				open -= batch[i].Prior
			}
			if verdict == rejected || batch[i].Prior < floor {
				continue
			}
			fix := Fix{Patch: batch[i].Patch, Reason: batch[i].Reason, Variant: variant, Guess: batch[i].Guess}
			fix.sure = verdict == accepted
			fixes = append(fixes, fix)
			if verdict == accepted {
				clean++
				floor = max(floor, negligible*batch[i].Prior)
			}
		}
	}
	for i := range fixes {
		fixes[i].Score = min(fixes[i].Prior/max(open, 1e-9), 1)
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int {
		return cmp.Compare(merit(b.Prior, b.Variant.Errors), merit(a.Prior, a.Variant.Errors))
	})
	return fixes, nil
}

// merit weighs how likely the steps so far were against the errors that are left.
func merit(probability float64, errs []compiler.Error) float64 {
	return math.Log(probability) - 3*math.Log2(1+float64(len(errs)))
}

// check screens a batch, and links those that pass until enough do. It returns variants up to there.
func (r Repairer) check(
	ctx context.Context, s *verify.Subject, target compiler.Error, batch []propose.Proposal, enough int,
) ([]verify.Variant, error) {
	edits := make([]analysis.Edits, len(batch))
	for i, p := range batch {
		edits[i] = p.Edits
	}
	variants, err := s.Screen(ctx, edits)
	if err != nil {
		return nil, err
	}
	done := 0
	for enough > 0 && done < len(variants) {
		start := done
		for linking := 0; done < len(variants) && linking < enough; done++ {
			if len(variants[done].Errors) == 0 {
				linking++
			}
		}
		if err := s.Confirm(ctx, variants[start:done]); err != nil {
			return nil, err
		}
		for _, variant := range variants[start:done] {
			if r.language.judge(s, target, variant) == accepted {
				enough--
			}
		}
	}
	return variants[:done], nil
}

func (r Repairer) proposals(s *verify.Subject, index int) []propose.Proposal {
	target := s.Errors[index]
	if !s.Compiled() { // the parser's only errors are missing tokens, and only it can vouch for a fix
		token := target.Quotes()[0]
		edits := analysis.Edits{{Span: analysis.Span{Start: target.At, End: target.At}, Text: token}}
		origin := patch.Origin{Generator: parserSource}
		insertion := patch.Patch{Edits: edits, Title: "Insert '" + token + "'", Origin: origin, Prior: 0.5}
		return []propose.Proposal{{Patch: insertion}}
	}
	if len(s.File.Code) == 0 {
		return nil
	}
	r.Path = s.Path()
	return slices.DeleteFunc(r.Propose(s.File, s.Errors, index), func(p propose.Proposal) bool {
		isLearned := p.Origin.Generator == propose.MACER || p.Origin.Generator == propose.Course
		return isLearned && p.Prior < farFetched
	})
}
