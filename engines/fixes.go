package engines

import (
	"context"
	"strings"
	"time"

	"darn/analysis"
	"darn/engines/internal/mend"
)

// The engines that write candidates.
const (
	MACER       = "macer"
	AlphaRepair = "alpharepair"
	Parser      = "parser" // supplies a missing token when there is no compiler
)

// Candidate is a checked change to a program.
type Candidate struct {
	Title   string
	Engine  string
	Score   float64
	Checked string // "compiler", or "parser" where there is none
	Edits   analysis.Edits
	// Errors counts those that the program would still have.
	Errors int
}

func (p *Program) candidate(engine, title string, score float64, edits analysis.Edits, errors int) Candidate {
	c := Candidate{title, engine, score, "compiler", edits, errors}
	if !p.subject.Compiled() {
		if c.Checked = Parser; engine == MACER {
			c.Engine = Parser
		}
	}
	return c
}

// Fixes returns up to n fixes for the error at an index of Errors, best first. It needs no model.
func (p *Program) Fixes(ctx context.Context, index, n int) ([]Candidate, error) {
	fixes, err := mend.Fixes(ctx, p.subject, p.subject.Errors[index], n)
	candidates := make([]Candidate, len(fixes))
	for i, f := range fixes {
		candidates[i] = p.candidate(MACER, f.Title, f.Score, f.Edits, len(f.Errors))
	}
	return candidates, err
}

// Repairs returns up to n ways to mend as many errors as can be within the budget, best first.
// It needs no model.
func (p *Program) Repairs(ctx context.Context, n int, budget time.Duration) ([]Candidate, error) {
	if len(p.subject.Errors) == 0 {
		return nil, nil
	}
	repairs, err := mend.Repairs(ctx, p.subject, n, time.Now().Add(budget))
	candidates := make([]Candidate, len(repairs))
	for i, r := range repairs {
		candidates[i] = p.candidate(MACER, strings.Join(r.Titles, "; "), r.Score, analysis.Between(p.source.Text, r.Text), r.Left)
	}
	return candidates, err
}
