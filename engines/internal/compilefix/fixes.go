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

// hastyRounds give the likeliest proposal a round of its own.
var hastyRounds = append([]int{1, rounds[0] - 1}, rounds[1:]...)

const (
	// A learned repair must be at least this likely. MACER tries so many that some nonsense always compiles.
	farFetched = 0.0005
	// A rival must be at least this likely, for each unit of the best fix's probability.
	negligible = 0.002
	// A fix that does harm keeps this much of its probability.
	harmful = 0.25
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

	plausibility propose.Plausibility
	sure         bool // any new error was surely hidden by the one that it removes
}

// Preferred reports whether a fix is safe to apply unseen. docs/results.md has the precision of those that are.
func (f Fix) Preferred() bool {
	return f.sure && f.Confidence() == VeryLikely && f.Origin.Generator != parserSource
}

// evident reports whether a fix will be preferred, whatever the compiler says of its rivals.
func (f Fix) evident() bool { return f.sure && !f.Guess && f.Prior >= veryLikelyFloor }

// Repairer finds the fixes and repairs of one language's programs. It is safe for concurrent use.
type Repairer struct {
	propose.Proposer
	// Guesses says that guesses are wanted too.
	Guesses bool
	// Least, if above Possible, is the least confidence that each fix of a repair must have.
	Least Confidence
	// Marks, if not nil, returns a program's likely mistakes. A fix that draws one is only a guess.
	Marks func(text string, warnings []compiler.Warning) []Mark

	language *Language
	hasty    bool // an evident fix is taken without compiling its rivals
}

// For returns a language's repairer, with the embedded weights.
func For(language *Language) (Repairer, error) {
	proposer, err := propose.For(&language.Language)
	return Repairer{Proposer: proposer, language: language}, err
}

// Fixes returns up to n fixes for one of a subject's errors, best first. Each causes no error.
func (r Repairer) Fixes(ctx context.Context, s *verify.Subject, index, n int) ([]Fix, error) {
	fixes, err := r.attempt(ctx, s, index, n)
	return offered(fixes, n), err
}

// offered returns the first n of an attempt's fixes that surely cause no error.
func offered(fixes []Fix, n int) []Fix {
	fixes = slices.DeleteFunc(slices.Clone(fixes), func(f Fix) bool { return !f.sure })
	// An error cannot have been hidden if a fix that is at least as likely leaves no such error.
	fewest := math.MaxInt
	fixes = slices.DeleteFunc(fixes, func(f Fix) bool {
		fewest = min(fewest, len(f.Variant.New))
		return len(f.Variant.New) > fewest
	})
	return fixes[:min(len(fixes), n)]
}

// NoSafeFix returns the cause of one of a subject's errors if a source says that no edit mends it safely.
// It runs no compiler.
func (r Repairer) NoSafeFix(s *verify.Subject, index int) (reason propose.Reason, ok bool) {
	r.Path = s.Path()
	return r.WhyNoFix(s.File, s.Errors, index)
}

// attempt returns the proposals that remove the target and may be progress, best first. Guesses come last, and
// only if they are wanted.
func (r Repairer) attempt(ctx context.Context, s *verify.Subject, index, n int) ([]Fix, error) {
	n = max(n, Shown) // a score rises as rivals are ruled out, and must not depend on how many fixes are wanted
	target := s.Errors[index]
	proposals := r.proposals(s, index)
	var fixes []Fix
	clean := 0   // how many fixes are accepted
	open := 1.0  // the probability that the compiler has not ruled out
	least := 0.0 // the least prior that is still worth a compile
	sizes := rounds
	if r.hasty {
		sizes = hastyRounds
	}
	for _, size := range sizes {
		if !r.Guesses && settled(proposals, open) || r.hasty && slices.ContainsFunc(fixes, Fix.evident) {
			break
		}
		batch := proposals[:min(size, len(proposals))]
		proposals = proposals[len(batch):]
		batch = slices.DeleteFunc(batch, func(p propose.Proposal) bool { return p.Prior < least })
		if clean >= n || len(batch) == 0 {
			break
		}
		variants, err := r.check(ctx, s, target, batch, n-clean)
		if err != nil {
			return nil, err
		}
		for i, variant := range variants {
			p := batch[i]
			verdict := r.language.judge(s, target, variant)
			if p.Unmasks && onlyUnmasks(target, variant) {
				verdict = accepted
			}
			if verdict == rejected {
				open -= p.Prior
			}
			if verdict == rejected || p.Prior < least {
				continue
			}
			fix := Fix{Patch: p.Patch, Reason: p.Reason, Variant: variant, plausibility: p.Plausibility}
			fix.Guess = p.Plausibility == propose.Implausible
			fix.sure = verdict == accepted
			routine := r.hasty && fix.evident() && onlyPunctuates(s.File.Text, p.Edits)
			if p.Prior >= negligible && !routine && r.doesHarm(s, variant) {
				fix.Guess = true
				fix.Prior *= harmful
				open -= p.Prior - fix.Prior
			}
			fixes = append(fixes, fix)
			if fix.sure {
				clean++
				least = max(least, negligible*fix.Prior)
			}
		}
	}
	return r.grade(s.File.Text, fixes, open), nil
}

// settled reports whether the proposals that are left could neither clear the floor nor much change a score.
func settled(left []propose.Proposal, open float64) bool {
	const slight = 0.02
	total := 0.0
	for _, p := range left {
		total += p.Prior
	}
	return total < slight*open
}

// grade scores fixes by their share of the probability that is still open, and puts them in order.
func (r Repairer) grade(text string, fixes []Fix, open float64) []Fix {
	for i := range fixes {
		fixes[i].Score = min(fixes[i].Prior/max(open, 1e-9), 1)
	}
	// A declaration means the same wherever it goes, so the likeliest place takes the score of them all.
	declares := func(f Fix) bool { return f.Origin.Generator == propose.Declaration && !f.Guess }
	if first := slices.IndexFunc(fixes, declares); first >= 0 {
		for _, other := range fixes[first+1:] {
			if declares(other) {
				fixes[first].Score = min(fixes[first].Score+other.Score, 1)
			}
		}
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int {
		return cmp.Compare(merit(b.Prior, b.Variant.Errors), merit(a.Prior, a.Variant.Errors))
	})
	for i, f := range fixes {
		floor := floors[f.plausibility]
		if i == 0 && onlySpaces(text, f.Edits) {
			floor = layoutFloor
		}
		fixes[i].Guess = f.Guess || f.Score < floor
	}
	safe := slices.DeleteFunc(slices.Clone(fixes), func(f Fix) bool { return f.Guess })
	if !r.Guesses {
		return safe
	}
	return append(safe, slices.DeleteFunc(fixes, func(f Fix) bool { return !f.Guess })...)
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
