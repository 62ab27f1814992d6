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
}

// proposal is one program that sources have suggested.
type proposal struct {
	patch.Patch
	fingerprint string
	bySource    map[string]Suggestion
	confidence  float64 // the highest that a source stated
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
func (r Proposer) Propose(file *syntax.File, errs []compiler.Error, index int) []patch.Patch {
	p := r.newProblem(file, errs, index)
	proposals := p.gather(r.Only)
	probabilities := r.rank(p, proposals)
	if r.Course != nil {
		var options []coursefixer.Option
		proposals, options = p.addCourseRules(proposals, probabilities, r.Course.Rules)
		probabilities = r.Course.Probabilities(options)
	}
	patches := make([]patch.Patch, len(proposals))
	for i, proposed := range proposals {
		patches[i] = proposed.Patch
		patches[i].Prior = probabilities[i]
		if r.Only != "" {
			patches[i].Prior = 1 / float64((i+1)*(i+2))
		}
	}
	slices.SortStableFunc(patches, func(a, b patch.Patch) int { return cmp.Compare(b.Prior, a.Prior) })
	return patches
}

// rank returns each proposal's probability, and last the chance that none is right.
func (r Proposer) rank(p *Problem, proposals []proposal) []float64 {
	probabilities := r.Ranker.Probabilities(p.describeAll(proposals))
	// A proposal that the ranker puts below its stated confidence is raised to that, and the rest make room.
	const mostStated = 0.99
	var stated, replaced float64
	raised := make([]bool, len(probabilities))
	for i, proposed := range proposals {
		if min(proposed.confidence, mostStated) > probabilities[i] {
			raised[i] = true
			stated += proposed.confidence
			replaced += probabilities[i]
		}
	}
	share := max(min(stated, mostStated), replaced)
	for i := range probabilities {
		if raised[i] {
			probabilities[i] = share * proposals[i].confidence / stated
		} else if share > replaced {
			probabilities[i] *= (1 - share) / (1 - replaced)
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
	proposals := p.gather("")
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
// and the compiler's are the least particular.
func (p *Problem) gather(only string) (proposals []proposal) {
	if p.intentional() {
		return nil
	}
	for _, source := range p.Language.sources() {
		if only != "" && only != source.Name {
			continue
		}
		for _, suggestion := range source.Suggest(p) {
			if len(suggestion.Edits) == 0 {
				continue
			}
			suggestion.Origin.Generator = source.Name
			key := patch.Fingerprint(p.File, suggestion.Edits)
			i := indexOf(proposals, key)
			if i == len(proposals) {
				proposals = append(proposals, proposal{fingerprint: key, bySource: map[string]Suggestion{}})
			}
			proposals[i].merge(suggestion)
		}
	}
	return proposals
}

// merge adds a suggestion of the same program. Only a source's first counts.
func (p *proposal) merge(s Suggestion) {
	source := s.Origin.Generator
	p.confidence = max(p.confidence, s.Confidence)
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
