package engines

import (
	"context"
	"slices"

	"darn/analysis"
	"darn/analysis/guard"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/verify"
)

const (
	// maxMarks bounds the compiles for one program.
	maxMarks       = 30
	maxMarkPatches = 3
	// markScore stands in for a chance that has not been measured. It only orders a mark's patches.
	markScore = 0.5
)

// Mark is a finding that has evidence, with its checked patches. A Suspicious one has at least one, unless the
// code is certain to fail, they would change an assertion, or the policy withholds them.
type Mark struct {
	Finding
	Patches []Candidate
}

// mark is a Mark before the policy has chosen its wording, and whether its patches are shown.
type mark struct {
	wordings
	patches []Candidate
}

// marks compiles the patches of the checks' findings. It keeps each risk, and each mistake that a patch mends.
func (p *Program) marks(ctx context.Context) ([]mark, error) {
	if len(p.subject.Errors) > 0 || p.Hidden.Marks && p.Hidden.Risks {
		return nil, nil
	}
	found, err := p.evidence()
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(slices.Clone(found), p.hidesFinding)
	found = found[:min(len(found), maxMarks)]
	if len(found) == 0 {
		return nil, nil
	}
	var edits []analysis.Edits
	for _, f := range found {
		for _, patch := range f.Patches {
			edits = append(edits, patch.Edits)
		}
	}
	variants, err := p.subject.Build(ctx, edits)
	if err != nil {
		return nil, err
	}
	g, err := guard.New(p.subject.File, guard.Tests{})
	if err != nil {
		return nil, err
	}
	changesAssertion := func(c Candidate) bool { return !g.KeepsAssertions(c.Edits) }
	var marks []mark
	for _, f := range found {
		patches := p.workingPatches(f, variants[:len(f.Patches)])
		variants = variants[len(f.Patches):]
		if f.Risk || f.Certain || len(patches) > 0 {
			marks = append(marks, mark{wordings: wordingsOf(f), patches: slices.DeleteFunc(patches, changesAssertion)})
		}
	}
	return marks, nil
}

// hidesFinding reports whether the settings hide a finding's kind, or the user has dismissed it.
func (p *Program) hidesFinding(f checks.Finding) bool {
	hidden := p.Hidden.Marks
	if f.Risk {
		hidden = p.Hidden.Risks
	}
	w := wordingsOf(f)
	return hidden || p.isDismissed(w.location, w.fix)
}

// workingPatches returns the first few of a finding's patches that build. If the finding rests on a warning,
// a patch must also leave fewer warnings. There is one variant for each patch.
func (p *Program) workingPatches(f checks.Finding, variants []verify.Variant) []Candidate {
	var working []Candidate
	for i, patch := range f.Patches {
		stillWarned := f.Warned && len(variants[i].Warnings) >= len(p.subject.Warnings)
		if len(variants[i].Errors) > 0 || stillWarned {
			continue
		}
		score := markScore / float64(1+len(working))
		working = append(working, p.candidate(Evidence, patch.Title, score, patch.Edits, 0))
		if len(working) == maxMarkPatches {
			break
		}
	}
	return working
}

// PatchesOf returns the best patch of each mark, then the second best, and so on.
func PatchesOf(marks []Mark) (patches []Candidate) {
	for _, m := range marks {
		patches = append(patches, m.Patches...)
	}
	return byScore(patches)
}

// wordingsOf words a finding for each level of help. The lowest level does not show the check's code, since
// a name such as xor-as-power is itself an explanation.
func wordingsOf(f checks.Finding) wordings {
	location := Finding{Kind: Suspicious, Span: f.Span, Message: "There is probably a mistake here.", Code: "mark"}
	if f.Risk {
		location = Finding{Kind: Risk, Span: f.Span, Message: "This may work today, and is unsafe.", Code: "risk"}
	}
	worded := func(message string) Finding {
		return Finding{Kind: location.Kind, Span: f.Span, Message: message, Code: f.Code}
	}
	return wordings{location, worded(f.Hint()), worded(f.Message)}
}
