package engines

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
)

// ErrDoesNotBuild says that compile errors stand in the way.
var ErrDoesNotBuild = errors.New("it does not build, and its errors come first")

// Lead is a line to look at, for a user who knows that something is wrong.
type Lead struct {
	Suspect
	Marks []Mark // on the line
}

// FindBug ranks all the lines of the program or, given a line that is not negative, those of its function.
func (p *Program) FindBug(ctx context.Context, line int) ([]Lead, error) {
	if len(p.subject.Errors) > 0 {
		return nil, ErrDoesNotBuild
	}
	part := p.Whole()
	if line >= 0 {
		f, ok := p.FunctionAt(line)
		if !ok {
			return nil, fmt.Errorf("line %d is in no function", line+1)
		}
		part = f.Span
	}
	lines, err := p.LinesIn(ctx, []analysis.Span{part})
	if err != nil {
		return nil, err
	}
	marks, err := p.Marks(ctx)
	var leads []Lead
	for _, s := range p.Ranked(lines) {
		leads = append(leads, Lead{s, p.MarksOn(marks, s.Line.Number)})
	}
	return leads, err
}

// MarksOn returns those of some marks that start on a line.
func (p *Program) MarksOn(marks []Mark, line int) []Mark {
	elsewhere := func(m Mark) bool { return p.subject.File.Lines.At(m.Span.Start) != line }
	return slices.DeleteFunc(slices.Clone(marks), elsewhere)
}

// Why gives the evidence on the line, and then what the model would change.
func (l Lead) Why() string {
	var sentences []string
	for _, m := range l.Marks {
		sentences = append(sentences, m.Message)
	}
	quote := func(code string) string { return "'" + code + "'" }
	sentences = append(sentences, l.Line.Reasons(quote)...)
	return strings.Join(sentences, " ")
}
