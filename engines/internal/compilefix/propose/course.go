package propose

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix/coursefixer"
)

// Course is the source of the fixes that only a course's own rules make.
const Course = "course"

// rulePrior is the probability of a rule's fix before the course's weights apply. Stored weights are relative to it.
const rulePrior = 0.003

// Lesson returns the options for errs[0] under a course's rules, with the one that gives the fixed program marked.
// The last stands for a fix that none of the others makes.
func (p Proposer) Lesson(file *syntax.File, errs []compiler.Error, fixed *syntax.File, rules []coursefixer.Rule) []coursefixer.Option {
	s, want := newScene(file, errs, 0, p.Classes), patch.Fingerprint(fixed, nil)
	proposals := s.gather("")
	proposals, options := s.widen(proposals, p.Ranker.Probabilities(s.describeAll(proposals)), rules)
	right := slices.IndexFunc(proposals, func(p Proposal) bool { return p.fingerprint == want })
	if right < 0 {
		right = len(proposals)
	}
	options[right].Right = true
	return options
}

// widen adds what a course's rules propose, and describes every proposal to the course's weights.
func (s *scene) widen(proposals []Proposal, probabilities []float64, rules []coursefixer.Rule) ([]Proposal, []coursefixer.Option) {
	priors, none := slices.Clone(probabilities[:len(proposals)]), probabilities[len(proposals)]
	for _, found := range s.ruled(rules) {
		key := patch.Fingerprint(s.file, found.edits)
		if i := slices.IndexFunc(proposals, func(p Proposal) bool { return p.fingerprint == key }); i >= 0 {
			priors[i] = max(priors[i], rulePrior)
		} else {
			proposals, priors = append(proposals, Proposal{Edits: found.edits, Title: found.title, Source: Course, fingerprint: key}), append(priors, rulePrior)
		}
	}
	e := coursefixer.Error{At: s.err.At, Code: string(s.Code), Name: s.Name}
	var options []coursefixer.Option
	for i, p := range proposals {
		options = append(options, coursefixer.Option{Prior: priors[i], Tags: coursefixer.Tags(s.file, e, p.Source, p.Edits)})
	}
	return proposals, append(options, coursefixer.Option{Prior: none, Tags: coursefixer.Tags(s.file, e, "", nil)})
}

func (s *scene) ruled(rules []coursefixer.Rule) (ideas []idea) {
	if s.deliberate() {
		return nil
	}
	for _, r := range rules {
		if r.Import != "" {
			edits, _ := s.importing(r.Import)
			ideas = append(ideas, idea{edits: edits, title: "Add '" + r.Import + "'"})
		} else if r.Line != "" {
			ideas = append(ideas, idea{edits: s.above(s.file.Code[s.line], r.Line), title: "Add '" + r.Line + "'"})
		}
		for _, line := range s.file.Code[max(s.line-1, 0):min(s.line+2, len(s.file.Code))] {
			for _, changes := range r.Apply(s.file.Language, line.Tokens) {
				ideas = append(ideas, idea{edits: s.snug(s.writer.Edits(line.Tokens, changes)), title: s.writer.Title(line.Tokens, changes)})
			}
		}
	}
	return ideas
}

// snug keeps a closing mark that takes a word's place from taking the space before it too.
func (s *scene) snug(edits analysis.Edits) analysis.Edits {
	for i, e := range edits {
		start := len(strings.TrimRight(s.file.Text[:e.Start], " \t"))
		if slices.Contains([]string{")", "]", ";", ",", ":"}, e.Text) && start > s.file.Lines.Span(s.file.Lines.At(e.Start)).Start {
			edits[i].Start = start
		}
	}
	return edits
}
