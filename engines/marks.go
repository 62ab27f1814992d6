package engines

import (
	"context"
	"slices"

	"darn/analysis"
	"darn/engines/internal/evidence"
)

const (
	// maxMarks bounds the compiles for one program.
	maxMarks       = 30
	maxMarkPatches = 3
	// markScore stands in for a chance that has not been measured. It only orders a mark's patches.
	markScore = 0.5
)

// Mark is a finding that has evidence, with its checked patches. A Suspicious one has at least one.
type Mark struct {
	Finding
	Patches []Candidate
}

// Marks returns the Suspicious and Risk findings, in the order of the text, less those that are switched off
// or dismissed. It needs no model. A program that does not build has none, since its errors come first.
func (p *Program) Marks(ctx context.Context) (marks []Mark, err error) {
	if len(p.subject.Errors) > 0 || p.Hidden.Marks && p.Hidden.Risks {
		return nil, nil
	}
	found, err := p.evidence()
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(slices.Clone(found), func(f evidence.Finding) bool {
		return f.Risk && p.Hidden.Risks || !f.Risk && p.Hidden.Marks || p.isDismissed(findingOf(f))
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
		mark := Mark{Finding: findingOf(f)}
		for i, patch := range f.Patches {
			o := outcomes[i]
			if len(o.Errors) == 0 && (!f.Warned || len(o.Warnings) < len(p.subject.Warnings)) && len(mark.Patches) < maxMarkPatches {
				mark.Patches = append(mark.Patches, p.candidate(Evidence, patch.Title, markScore/float64(1+len(mark.Patches)), patch.Edits, 0))
			}
		}
		if outcomes = outcomes[len(f.Patches):]; f.Risk || len(mark.Patches) > 0 {
			marks = append(marks, mark)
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

func findingOf(f evidence.Finding) Finding {
	finding := Finding{Kind: Suspicious, Span: f.Span, Message: f.Message, Code: f.Code}
	if f.Risk {
		finding.Kind = Risk
	}
	return finding
}
