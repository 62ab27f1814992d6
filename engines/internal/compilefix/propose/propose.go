// Package propose gathers unchecked fixes for a compile error from every source, and orders them with one
// ranker. Each source is a file with one function, and a row of the table below. Nothing here runs a compiler.
package propose

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix/coursefixer"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/macer"
	"darn/models/weights"
)

// The sources that have an ablation of their own.
const (
	MACER = "macer"
	FixIt = "fix-it"
)

type source struct {
	name string
	find func(*scene) []idea
}

// sources is in the order of the ranker's inputs. Any change but a new last row raises Fit.
var sources = []source{
	{MACER, classes},
	{FixIt, fixIts},
	{"declaration", declarations},
	{"spelling", spellings},
	{"import", imports},
	{"brace", braces},
	{"closing", closings},
	{"typography", typography},
	{"indentation", indentation},
	{"prototype", prototypes},
	{"completion", completions},
	{"wrapping", wrappings},
	{"quoting", quotings},
	{"argument", arguments},
	{"operator", operators},
	{"else", elses},
	{"redeclaration", redeclarations},
}

// idea is what a source offers.
type idea struct {
	edits   analysis.Edits
	title   string
	variant string // which of the source's ways this is
	// evidence is whatever the source knows that bears on being right. The ranker learns what it means.
	evidence [3]float32
}

// Proposal is an unchecked fix.
type Proposal struct {
	Edits  analysis.Edits
	Title  string
	Source string
	// Probability is that of being the author's own fix. What is missing from 1 is the chance that none is.
	Probability float64

	fingerprint string
	ideas       []*idea // by source, where that source had this idea
}

// Proposer is safe for concurrent use.
type Proposer struct {
	Classes *macer.Weights
	Ranker  *learned.Ranker
	// Only, if set, names the one source to use, in that source's own order.
	Only string
	// Habits, if set, are a course's own, which add to the proposals and reorder them.
	Habits *coursefixer.Habits
}

var (
	embeddedRanker  = sync.OnceValues(func() (*learned.Ranker, error) { return learned.Load[learned.Ranker](weights.Ranker, Fit) })
	embeddedClasses = map[*syntax.Language]func() (*macer.Weights, error){
		syntax.C: lazily(weights.MACERForC), syntax.Python: lazily(weights.MACERForPython), syntax.Java: lazily(weights.MACERForJava),
	}
)

func lazily(data []byte) func() (*macer.Weights, error) {
	return sync.OnceValues(func() (*macer.Weights, error) { return macer.Load(data) })
}

// For returns the proposer with a language's embedded weights.
func For(language *syntax.Language) (p Proposer, err error) {
	if embeddedClasses[language] == nil {
		return p, errors.New("darn has no weights for compile fixes in this language")
	}
	if p.Classes, err = embeddedClasses[language](); err == nil {
		p.Ranker, err = embeddedRanker()
	}
	return p, err
}

// Propose returns fixes for errs[index], likeliest first.
func (p Proposer) Propose(file *syntax.File, errs []compiler.Error, index int) []Proposal {
	s := newScene(file, errs, index, p.Classes)
	proposals := s.gather(p.Only)
	descriptions, fitted := s.describeAll(proposals), p.Ranker.Network.Inputs()
	for i, d := range descriptions {
		descriptions[i].Measures = d.Measures[:fitted] // the rest are of sources that are newer than the ranker
	}
	probabilities := p.Ranker.Probabilities(descriptions)
	if p.Habits != nil {
		var options []coursefixer.Option
		proposals, options = s.widen(proposals, probabilities, p.Habits.Rules)
		probabilities = p.Habits.Probabilities(options)
	}
	for i := range proposals {
		if proposals[i].Probability = probabilities[i]; p.Only != "" {
			proposals[i].Probability = 1 / float64((i+1)*(i+2))
		}
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return cmp.Compare(b.Probability, a.Probability) })
	return proposals
}

// Rehearse describes the proposals for errs[0], and last the chance that none is right. It says which
// gives the fixed program. The ranker is fitted to these.
func (p Proposer) Rehearse(file *syntax.File, errs []compiler.Error, fixed *syntax.File) ([]learned.Description, []bool) {
	s := newScene(file, errs, 0, p.Classes)
	proposals, want := s.gather(""), patch.Fingerprint(fixed, nil)
	right := make([]bool, len(proposals))
	for i, proposal := range proposals {
		right[i] = proposal.fingerprint == want
	}
	return s.describeAll(proposals), append(right, !slices.Contains(right, true))
}

// gather merges the ideas that give the same program. The later source's edit and title win, since MACER's
// and the compiler's are the least particular.
func (s *scene) gather(only string) (proposals []Proposal) {
	if s.deliberate() {
		return nil
	}
	indexes := map[string]int{}
	for slot, source := range sources {
		if only != "" && only != source.name {
			continue
		}
		for _, found := range source.find(s) {
			if len(found.edits) == 0 {
				continue
			}
			key := patch.Fingerprint(s.file, found.edits)
			i, seen := indexes[key]
			if !seen {
				i, indexes[key] = len(proposals), len(proposals)
				proposals = append(proposals, Proposal{fingerprint: key, ideas: make([]*idea, len(sources))})
			}
			p := &proposals[i]
			if p.ideas[slot] != nil {
				continue
			}
			if p.ideas[slot] = &found; !seen || source.name != FixIt {
				p.Edits, p.Title, p.Source = found.edits, found.title, source.name
			}
		}
	}
	return proposals
}

// deliberate reports whether the program asks for the error, which then gets no fix.
func (s *scene) deliberate() bool {
	line := s.file.Code[s.line].Tokens
	return s.is(explain.Deliberate) || len(line) > 1 && line[0].Text+line[1].Text == "#error" // which clang does not name
}
