// Package propose gathers unchecked fixes for a compile error from every source, and orders them with one ranker.
// A source is a function from a Problem to Suggestions. Those that serve every language are here, each in a file
// source_*.go, and a language brings its own. Nothing here runs a compiler.
package propose

import (
	"cmp"
	"slices"
	"sync"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix/coursefixer"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/macer"
	"darn/models/weights"
)

// Proposer is safe for concurrent use.
type Proposer struct {
	Language *Language
	// MACER is nil if the language has no learned repairs.
	MACER  *macer.Weights
	Ranker *learned.Ranker
	// Only, if set, names the one source to use, in that source's own order.
	Only string
	// Course, if set, adds a course's own proposals and reorders them all.
	Course *coursefixer.Model
	// Path, if set, is where the file is.
	Path string
}

// Proposal is an unchecked fix.
type Proposal struct {
	patch.Patch
	Reason
	Plausibility Plausibility
	// Unmasks says that an error which appears in other code than it writes is not its doing.
	Unmasks bool
}

// proposal is one program that sources have suggested.
type proposal struct {
	patch.Patch
	fingerprint string
	bySource    map[string]Suggestion
	confidence  float64 // the highest that a source stated
	place       int     // its position among that source's suggestions
	ranked      bool    // some source leaves its probability to the ranker
	reason      Reason
	ruled       bool // one of a course's rules makes it
	unmasks     bool
}

var embeddedRanker = sync.OnceValues(func() (*learned.Ranker, error) {
	return learned.Load[learned.Ranker](weights.Ranker, Fit)
})

// For returns a language's proposer, with the embedded weights.
func For(language *Language) (Proposer, error) {
	ranker, err := embeddedRanker()
	if err != nil {
		return Proposer{}, err
	}
	r := Proposer{Language: language, Ranker: ranker}
	if language.MACER.Weights != nil {
		r.MACER, err = language.MACER.Weights()
	}
	return r, err
}

// Propose returns fixes for errs[index], likeliest first. What their priors lack of 1 is the chance that none is the
// author's own.
func (r Proposer) Propose(file *syntax.File, errs []compiler.Error, index int) []Proposal {
	p := r.newProblem(file, errs, index)
	proposals, hopeless := p.gather(r.Only)
	probabilities := r.rank(p, proposals)
	if r.Course != nil {
		var options []coursefixer.Option
		proposals, options = p.addCourseRules(proposals, probabilities, r.Course.Rules)
		probabilities = r.Course.Probabilities(options)
	}
	for i := range proposals {
		proposals[i].Prior = probabilities[i]
		if r.Only != "" {
			proposals[i].Prior = 1 / float64((i+1)*(i+2))
		}
	}
	slices.SortStableFunc(proposals, func(a, b proposal) int {
		return cmp.Or(cmp.Compare(b.Prior, a.Prior), cmp.Compare(a.place, b.place))
	})
	all := make([]Proposal, len(proposals))
	fitted := r.Language.FittedToStudents || r.Course != nil
	for i, proposed := range proposals {
		plausibility := p.plausibility(proposed, fitted)
		allowed := hopeless == nil || hopeless.orSwap && plausibility == Swapping && !p.repeatsName(proposed.Edits)
		if !allowed {
			plausibility = Implausible
		}
		all[i] = Proposal{Patch: proposed.Patch, Reason: proposed.reason, Plausibility: plausibility}
		all[i].Unmasks = proposed.unmasks
	}
	return all
}

// WhyNoFix returns the cause of errs[index] if a source says that no edit mends it safely.
func (r Proposer) WhyNoFix(file *syntax.File, errs []compiler.Error, index int) (reason Reason, ok bool) {
	if len(file.Code) == 0 {
		return Reason{}, false
	}
	r.MACER = nil // it is the slowest source, and knows no causes
	_, hopeless := r.newProblem(file, errs, index).gather("")
	if hopeless == nil {
		return Reason{}, false
	}
	return hopeless.Reason, true
}

// rank returns each proposal's probability, and last the chance that none is right.
func (r Proposer) rank(p *Problem, proposals []proposal) []float64 {
	probabilities := r.Ranker.Probabilities(p.describeAll(proposals))
	const mostStated = 0.99
	shares := make([]float64, len(probabilities))
	var stated, rest float64
	for i, probability := range probabilities {
		if i == len(proposals) || proposals[i].confidence == 0 {
			rest += probability
			continue
		}
		shares[i] = proposals[i].confidence
		if proposals[i].ranked { // the ranker may know better
			shares[i] = max(shares[i], probability)
		}
		stated += shares[i]
	}
	if stated == 0 {
		return probabilities
	}
	taken := min(stated, mostStated)
	for i, share := range shares {
		if share > 0 {
			probabilities[i] = share * taken / stated
		} else if rest > 0 {
			probabilities[i] *= (1 - taken) / rest
		}
	}
	return probabilities
}

// TrainingExample describes the proposals for errs[0], and last the chance that none is right. It says which
// gives the fixed program. The ranker is fitted to these.
func (r Proposer) TrainingExample(
	file *syntax.File, errs []compiler.Error, fixed *syntax.File,
) ([]learned.Description, []bool) {
	p := r.newProblem(file, errs, 0)
	proposals, _ := p.gather("")
	right := make([]bool, len(proposals)+1)
	right[indexOf(proposals, patch.Fingerprint(fixed, nil))] = true
	return p.describeAll(proposals), right
}

// indexOf returns the index of the proposal with a fingerprint, or the number of proposals if none has it.
func indexOf(proposals []proposal, fingerprint string) int {
	if i := slices.IndexFunc(proposals, func(p proposal) bool { return p.fingerprint == fingerprint }); i >= 0 {
		return i
	}
	return len(proposals)
}

// gather merges the suggestions that give the same program. The later source's edit and title win, since MACER's
// and the compiler's are the least particular. If a source says that there is no safe fix, that is returned too.
func (p *Problem) gather(only string) (proposals []proposal, hopeless *Suggestion) {
	if p.intentional() {
		return nil, nil
	}
	isUnlearned := p.Language.Unlearned != nil && p.Language.Unlearned(p)
	for _, source := range p.Language.sources(isUnlearned) {
		if only != "" && only != source.Name {
			continue
		}
		for place, suggestion := range source.Suggest(p) {
			if suggestion.noFix && hopeless == nil {
				hopeless = &suggestion
			}
			if len(suggestion.Edits) == 0 || source.Name != typographySource && p.splitsCharacter(suggestion.Edits) {
				continue
			}
			suggestion.Origin.Generator = source.Name
			key := patch.Fingerprint(p.File, suggestion.Edits)
			i := indexOf(proposals, key)
			if i == len(proposals) {
				proposals = append(proposals, proposal{fingerprint: key, bySource: map[string]Suggestion{}})
			}
			proposals[i].merge(suggestion, place)
		}
	}
	return proposals, hopeless
}

// merge adds a suggestion of the same program. Only a source's first counts.
func (p *proposal) merge(s Suggestion, place int) {
	source := s.Origin.Generator
	if s.Cause != "" && (p.reason.Cause == "" || s.Confidence > p.confidence) {
		p.reason = s.Reason
	}
	if s.Confidence > p.confidence {
		p.confidence = s.Confidence
		p.place = place
	}
	p.unmasks = p.unmasks || s.unmasks
	p.ranked = p.ranked || s.Confidence == 0 || s.orMore
	if _, repeated := p.bySource[source]; repeated {
		return
	}
	if len(p.bySource) == 0 || source != FixIt {
		p.Patch = s.Patch
	}
	p.bySource[source] = s
}

// intentional reports whether the program asks for the error, which then gets no fix.
func (p *Problem) intentional() bool {
	line := p.File.Code[p.Line].Tokens
	// clang's message for this directive is only the author's own words.
	isDirective := len(line) > 1 && line[0].Text+line[1].Text == "#error"
	return isDirective || p.Is(explain.Intentional)
}
