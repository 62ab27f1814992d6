package engines

import (
	"context"
	"slices"

	"darn/analysis"
	"darn/engines/internal/checks"
)

const (
	// maxMarks bounds the compiles for one program.
	maxMarks       = 30
	maxMarkPatches = 3
	// markScore stands in for a chance that has not been measured. It only orders a mark's patches.
	markScore = 0.5
)

// Mark is a finding that has evidence, with its checked patches. A Suspicious one has at least one, unless the
// policy withholds them.
type Mark struct {
	Finding
	Patches []Candidate
}

// mark is one before the policy has had its say.
type mark struct {
	wordings
	patches []Candidate
}

func (p *Program) marks(ctx context.Context) (marks []mark, err error) {
	if len(p.subject.Errors) > 0 || p.Hidden.Marks && p.Hidden.Risks {
		return nil, nil
	}
	found, err := p.evidence()
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(slices.Clone(found), func(f checks.Finding) bool {
		d := wordingsOf(f)
		return f.Risk && p.Hidden.Risks || !f.Risk && p.Hidden.Marks || p.isDismissed(d.location, d.fix)
	})
	found = found[:min(len(found), maxMarks)]
	var edits []analysis.Edits
	for _, f := range found {
		for _, patch := range f.Patches {
			edits = append(edits, patch.Edits)
		}
	}
	if len(found) == 0 {
		return nil, nil
	}
	outcomes, err := p.subject.Build(ctx, edits)
	if err != nil {
		return nil, err
	}
	for _, f := range found {
		m := mark{wordings: wordingsOf(f)}
		for i, patch := range f.Patches {
			o := outcomes[i]
			if len(o.Errors) == 0 && (!f.Warned || len(o.Warnings) < len(p.subject.Warnings)) && len(m.patches) < maxMarkPatches {
				m.patches = append(m.patches, p.candidate(Evidence, patch.Title, markScore/float64(1+len(m.patches)), patch.Edits, 0))
			}
		}
		if outcomes = outcomes[len(f.Patches):]; f.Risk || len(m.patches) > 0 {
			marks = append(marks, m)
		}
	}
	return marks, nil
}

// PatchesOf returns the best patch of each mark, then the second best, and so on.
func PatchesOf(marks []Mark) (patches []Candidate) {
	for _, m := range marks {
		patches = append(patches, m.Patches...)
	}
	return byScore(patches)
}

// wordingsOf keeps a check's code from the lowest level, since a name such as xor-as-power is itself an explanation.
func wordingsOf(f checks.Finding) wordings {
	location := Finding{Kind: Suspicious, Span: f.Span, Message: "There is probably a mistake here.", Code: "mark"}
	if f.Risk {
		location.Kind, location.Message, location.Code = Risk, "This may work today, and is unsafe.", "risk"
	}
	worded := func(message string) Finding {
		return Finding{Kind: location.Kind, Span: f.Span, Message: message, Code: f.Code}
	}
	return wordings{location, worded(f.Hint()), worded(f.Message)}
}
