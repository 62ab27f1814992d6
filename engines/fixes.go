package engines

import (
	"context"
	"strings"
	"time"

	"darn/analysis"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/propose"
)

// The engines of patches. A compile fix has the name of its source, such as "macer".
const (
	AlphaRepair = "alpharepair"
	Evidence    = "evidence" // the check that made a mark
)

// The sources of the patches whose engine is AlphaRepair.
const (
	Fill     = "fill"     // the model wrote it
	Mutation = "mutation" // it is a small edit from a list
)

// How far a candidate was checked.
const (
	ByParser   = "parser" // because there is no compiler
	ByCompiler = "compiler"
	ByTests    = "tests"
)

// Candidate is a checked change to a program.
type Candidate struct {
	Title  string
	Engine string
	// Source is Fill or Mutation for a patch whose engine is AlphaRepair, and otherwise the same as Engine.
	Source string
	// Score is the chance that this is the change that the author would make.
	Score   float64
	Checked string
	// Passes says which tests it passed, if it is checked ByTests.
	Passes string
	Edits  analysis.Edits
	// Errors counts those that the program would still have.
	Errors int
	// Preferred says that it is safe to apply unseen. No patch is.
	Preferred bool
}

func (p *Program) candidate(engine, title string, score float64, edits analysis.Edits, errors int) Candidate {
	c := Candidate{Title: title, Engine: engine, Source: engine, Score: score, Checked: ByCompiler, Edits: edits, Errors: errors}
	if !p.subject.Compiled() {
		c.Checked = ByParser
	}
	return c
}

func (p *Program) repaired(r compilefix.Repair) Candidate {
	return p.candidate(r.Source, strings.Join(r.Titles, "; "), r.Score, analysis.Between(p.subject.File.Text, r.Text), r.Left)
}

func (p *Program) mender() (compilefix.Mender, error) {
	proposer, err := propose.For(p.subject.File.Language)
	proposer.Habits = p.habits
	return compilefix.Mender{Proposer: proposer}, err
}

func (p *Program) fixes(ctx context.Context, index int) ([]Candidate, error) {
	m, err := p.mender()
	if err != nil {
		return nil, err
	}
	fixes, err := m.Fixes(ctx, p.subject, p.roots[index], compilefix.Shown)
	candidates := make([]Candidate, len(fixes))
	for i, f := range fixes {
		candidates[i] = p.candidate(f.Source, f.Title, f.Score, f.Edits, len(f.Errors))
		candidates[i].Preferred = i == 0 && f.Preferred()
	}
	return candidates, err
}

func (p *Program) fixAll(ctx context.Context) ([]Candidate, error) {
	m, err := p.mender()
	if err != nil {
		return nil, err
	}
	r, err := m.AllPreferred(ctx, p.subject)
	if err != nil || len(r.Titles) == 0 {
		return nil, err
	}
	return []Candidate{p.repaired(r)}, nil
}

func (p *Program) repairs(ctx context.Context, n int, budget time.Duration) ([]Candidate, error) {
	m, err := p.mender()
	if err != nil || len(p.subject.Errors) == 0 {
		return nil, err
	}
	repairs, err := m.Repairs(ctx, p.subject, n, time.Now().Add(budget))
	candidates := make([]Candidate, len(repairs))
	for i, r := range repairs {
		candidates[i] = p.repaired(r)
	}
	return candidates, err
}
