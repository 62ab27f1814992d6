package engines

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/explain"
	"darn/engines/internal/llmao"
)

// Kind says how much a finding claims.
type Kind string

const (
	// Compile stops the program from building.
	Compile Kind = "compile"
	// Hint is only a top-ranked line.
	Hint Kind = "hint"
)

const (
	maxHints = 3
	// maxScoredLines take about a minute and a half on two cores.
	maxScoredLines = 3000
)

// Finding is something that an editor shows unprompted.
type Finding struct {
	Kind    Kind
	Span    analysis.Span // never empty, unless the file has no code
	Message string        // for an error, the compiler's own
	// Code names an error's kind, and Explanation puts it in a novice's words where darn has some.
	Code, Explanation string
}

// Errors returns what stops the build, in the compiler's order, less the errors that follow from another.
func (p *Program) Errors() []Finding {
	findings := make([]Finding, len(p.roots))
	for i, root := range p.roots {
		e := p.subject.Errors[root]
		words := explain.Of(p.subject.File.Language, e)
		findings[i] = Finding{Compile, p.visible(e.At), e.Message, string(words.Code), words.Text}
	}
	return findings
}

// visible returns the token that an offset is in or just past. Compilers also point between tokens, and
// past the end of the file.
func (p *Program) visible(at int) analysis.Span {
	file := p.subject.File
	i := file.TokenFrom(at)
	if i > 0 && (i == len(file.Tokens) || file.Tokens[i].Start > at && file.Tokens[i-1].End == at) {
		i--
	}
	if i == len(file.Tokens) {
		return file.Lines.Span(file.Lines.At(at))
	}
	return file.Tokens[i].Span
}

// Line is a line of code and how suspicious it is.
type Line struct {
	Number int // from 0
	Span   analysis.Span
	// Score compares lines of one program. It is not the chance that the program has a fault.
	Score float64

	inert bool // it has no logic to be wrong
}

// Lines scores every line of code with the backbone, whether or not the program builds.
func (p *Program) Lines(ctx context.Context) ([]Line, error) {
	file := p.subject.File
	if len(file.Code) > maxScoredLines && p.useModel {
		return nil, fmt.Errorf("lines are not ranked in a file of over %d lines of code", maxScoredLines)
	}
	m, err := p.backbone()
	if err != nil {
		return nil, err
	}
	scores, err := llmao.Score(ctx, m, file)
	lines := make([]Line, len(scores))
	for i, score := range scores {
		line := file.Code[i]
		lines[i] = Line{line.Number, line.Span(), score, line.Bare() || line.Statement == syntax.Import}
	}
	return lines, err
}

// Suspect is one of the top lines.
type Suspect struct {
	Finding
	Line Line
	Rank int // from 1
}

// Suspects returns the top few of a program's lines, best first. One that does not build has none, since
// its errors come first.
func (p *Program) Suspects(lines []Line) []Suspect {
	if len(p.subject.Errors) > 0 {
		return nil
	}
	ranked := slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.inert })
	slices.SortStableFunc(ranked, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	var suspects []Suspect
	for i, line := range ranked[:min(len(ranked), maxHints)] {
		message := fmt.Sprintf("If this program has a bug, this line ranks %d of %d as the place to look", i+1, len(lines))
		suspects = append(suspects, Suspect{Finding{Kind: Hint, Span: line.Span, Message: message}, line, i + 1})
	}
	return suspects
}
