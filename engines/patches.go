package engines

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/appt"
)

func (p *Program) patches(ctx context.Context, line, n int, budget time.Duration) ([]Candidate, error) {
	deadline, file := time.Now().Add(budget), p.subject.File
	if err := p.hasLine(line); err != nil {
		return nil, err
	}
	m, err := p.backbone()
	if err != nil || len(file.Code) == 0 {
		return nil, err
	}
	program, err := p.study()
	if err != nil {
		return nil, err
	}
	site := program.Site(min(file.CodeFrom(line), len(file.Code)-1))
	found, err := alpharepair.Propose(ctx, m, site, p.subject.Harmless, deadline)
	if err != nil {
		return nil, err
	}
	scores, err := appt.Score(ctx, m, found)
	if err != nil {
		return nil, err
	}
	candidates := make([]Candidate, len(scores))
	for i, patch := range found.Patches {
		candidates[i] = p.candidate(AlphaRepair, site.Title(patch.Draft), scores[i], site.Edits(patch.Draft), 0)
	}
	return p.confirmed(ctx, p.Distinct(byScore(candidates)), n)
}

func (p *Program) hasLine(line int) error {
	file := p.subject.File
	if last := file.Lines.At(max(len(file.Text)-1, 0)); line > last {
		return fmt.Errorf("there is no line %d; the last is %d", line+1, last+1)
	}
	return nil
}

// confirmed returns the first n candidates that bring no error when built alone and linked.
func (p *Program) confirmed(ctx context.Context, candidates []Candidate, n int) (kept []Candidate, err error) {
	for len(kept) < n && len(candidates) > 0 {
		batch := candidates[:min(n-len(kept), len(candidates))]
		candidates = candidates[len(batch):]
		edits := make([]analysis.Edits, len(batch))
		for i, c := range batch {
			edits[i] = c.Edits
		}
		outcomes, err := p.subject.Build(ctx, edits)
		if err != nil {
			return nil, err
		}
		for i, o := range outcomes {
			if batch[i].Errors = len(o.Errors); len(o.New) == 0 {
				kept = append(kept, batch[i])
			}
		}
	}
	return kept, nil
}

// PatchesAt shares a budget among suspects, and returns the best n of all their patches. A patch's score
// is weighed by its line's share of the suspicion.
func (p *Program) PatchesAt(ctx context.Context, suspects []Suspect, n int, budget time.Duration) ([]Candidate, error) {
	deadline, total := time.Now().Add(budget), 0.0
	for _, s := range suspects {
		total += s.Line.Score
	}
	var all []Candidate
	for i, s := range suspects {
		if i > 0 && time.Now().After(deadline) {
			break
		}
		patches, err := p.Patches(ctx, s.Line.Number, n, time.Until(deadline)/time.Duration(len(suspects)-i))
		if err != nil {
			return nil, err
		}
		for _, c := range patches {
			c.Score *= s.Line.Score / total
			all = append(all, c)
		}
	}
	all = p.Distinct(byScore(all)) // adding a line below one line is adding it above the next
	return all[:min(len(all), n)], nil
}

// Distinct drops each candidate that gives the same code as an earlier one.
func (p *Program) Distinct(candidates []Candidate) []Candidate {
	file, seen := p.subject.File, map[string]bool{}
	return slices.DeleteFunc(candidates, func(c Candidate) bool {
		code := c.Edits.Apply(file.Text)
		if file.Language != syntax.Python { // whose indentation is code
			code = strings.Join(syntax.Texts(file.Language.Lex(code)), " ")
		}
		repeated := seen[code]
		seen[code] = true
		return repeated
	})
}

func byScore(candidates []Candidate) []Candidate {
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return candidates
}
