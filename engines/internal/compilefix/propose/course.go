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

// rulePrior is the probability of a rule's fix before the course's weights apply. Stored weights are relative to it.
const rulePrior = 0.003

// CourseOptions returns the options for errs[0] under a course's rules, with the one that gives the fixed program
// marked. The last stands for a fix that none of the others makes.
func (r Proposer) CourseOptions(
	file *syntax.File, errs []compiler.Error, fixed *syntax.File, rules []coursefixer.Rule,
) []coursefixer.Option {
	p := r.newProblem(file, errs, 0)
	proposals, _ := p.gather("")
	proposals, options := p.addCourseRules(proposals, r.rank(p, proposals), rules)
	options[indexOf(proposals, patch.Fingerprint(fixed, nil))].Right = true
	return options
}

// addCourseRules adds what a course's rules propose, and describes every proposal to the course's weights.
func (p *Problem) addCourseRules(
	proposals []proposal, probabilities []float64, rules []coursefixer.Rule,
) ([]proposal, []coursefixer.Option) {
	priors := slices.Clone(probabilities[:len(proposals)])
	noneRight := probabilities[len(proposals)]
	for _, ruled := range p.applyRules(rules) {
		key := patch.Fingerprint(p.File, ruled.Edits)
		if i := indexOf(proposals, key); i < len(proposals) {
			priors[i] = max(priors[i], rulePrior)
			proposals[i].ruled = true
			continue
		}
		proposals = append(proposals, proposal{Patch: ruled, fingerprint: key, ruled: true})
		priors = append(priors, rulePrior)
	}
	e := coursefixer.Error{At: p.Error.At, Code: string(p.Code), Name: p.Name}
	var options []coursefixer.Option
	for i, proposed := range proposals {
		tags := coursefixer.Tags(p.File, e, proposed.Patch)
		options = append(options, coursefixer.Option{Prior: priors[i], Tags: tags})
	}
	none := coursefixer.Option{Prior: noneRight, Tags: coursefixer.Tags(p.File, e, patch.Patch{})}
	return proposals, append(options, none)
}

// applyRules returns what rules make of the error's line and its neighbours.
func (p *Problem) applyRules(rules []coursefixer.Rule) (patches []patch.Patch) {
	if p.intentional() {
		return nil
	}
	add := func(edits analysis.Edits, title string) {
		patches = append(patches, patch.Patch{Edits: edits, Title: title, Origin: patch.Origin{Generator: Course}})
	}
	for _, r := range rules {
		if r.Import != "" {
			edits, _ := p.AddImport(r.Import)
			add(edits, "Add '"+r.Import+"'")
		} else if r.Line != "" {
			add(p.AddLineAbove(p.File.Code[p.Line], r.Line), "Add '"+r.Line+"'")
		}
		for _, line := range p.File.Code[max(p.Line-1, 0):min(p.Line+2, len(p.File.Code))] {
			for _, changes := range r.Apply(p.File.Language, line.Tokens) {
				add(p.closeUp(p.Writer.Edits(line.Tokens, changes)), p.Writer.Title(line.Tokens, changes))
			}
		}
	}
	return patches
}

// closeUp removes the space before a word that a closing mark replaces.
func (p *Problem) closeUp(edits analysis.Edits) analysis.Edits {
	for i, e := range edits {
		start := len(strings.TrimRight(p.File.Text[:e.Start], " \t"))
		startsLine := start <= p.File.Lines.Span(p.File.Lines.At(e.Start)).Start
		if slices.Contains([]string{")", "]", ";", ",", ":"}, e.Text) && !startsLine {
			edits[i].Start = start
		}
	}
	return edits
}
