package engines

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/languages"
	"darn/engines/internal/locating/llmao"
	"darn/engines/settings"
)

const (
	maxHints = 3
	maxHigh  = 5
	// maxScoredLines take about a minute and a half on two cores.
	maxScoredLines = 3000
	hintCode       = "ranked-line"
)

// Line is a line of code and how suspicious it is.
type Line struct {
	Number int // from 0
	Span   analysis.Span
	// Score compares lines of one program. It is not the chance that the program has a fault.
	Score float64
	// Salient holds the few tokens on which the score leans most.
	Salient []string
	// Drew holds the same tokens.
	//
	// Deprecated: Use Salient.
	Drew []string
	// Expected, if not empty, is what the backbone was confident of at the token Instead.
	Expected, Instead string

	inert bool // it has no logic to be wrong
}

// Lines scores every line of code with the backbone, whether or not the program builds.
func (p *Program) Lines(ctx context.Context) ([]Line, error) {
	return p.LinesIn(ctx, []analysis.Span{p.Whole()})
}

func (p *Program) linesIn(ctx context.Context, parts []analysis.Span) ([]Line, error) {
	file := p.subject.File
	var wanted []int
	for i, line := range file.Code {
		if slices.ContainsFunc(parts, line.Span().Touches) {
			wanted = append(wanted, i)
		}
	}
	if len(wanted) > maxScoredLines && p.useModel {
		return nil, fmt.Errorf("over %d lines of code are not ranked at once", maxScoredLines)
	}
	m, err := p.backbone()
	if err != nil {
		return nil, err
	}
	found, err := p.evidence()
	if err != nil {
		return nil, err
	}
	verdicts, err := llmao.Score(ctx, m, file, languages.Of(file.Language).Features, found, wanted)
	lines := make([]Line, len(verdicts))
	for i, v := range verdicts {
		line := file.Code[wanted[i]]
		lines[i] = Line{
			Number:   line.Number,
			Span:     line.Span(),
			Score:    v.Score,
			Salient:  v.Salient,
			Expected: v.Expected,
			Instead:  v.Instead,
			inert:    isInert(line),
		}
		lines[i].Drew = lines[i].Salient
	}
	return lines, err
}

func isInert(line syntax.Line) bool { return line.Bare() || line.Statement == syntax.Import }

// Suspect is a line with its place in a ranking.
type Suspect struct {
	Finding
	Line     Line
	Rank, Of int // from 1, among so many lines
}

// Ranked orders the lines that have any logic, best first. A program that does not build has none, since
// its errors come first.
func (p *Program) Ranked(lines []Line) []Suspect {
	if len(p.subject.Errors) > 0 {
		return nil
	}
	ranked := slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.inert })
	slices.SortStableFunc(ranked, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	suspects := make([]Suspect, len(ranked))
	for i, line := range ranked {
		message := fmt.Sprintf("If this code has a bug, this line ranks %d of %d as the place to look", i+1, len(lines))
		hint := Finding{Kind: Hint, Span: line.Span, Message: message, Code: hintCode}
		hint = p.wordAt(wordings{hint, hint, hint}, settings.Location) // a hint reads the same at every level
		suspects[i] = Suspect{Finding: hint, Line: line, Rank: i + 1, Of: len(lines)}
	}
	return suspects
}

// High reports whether the rank is worth remarking on: among the top five, and in a short piece the top third.
func (s Suspect) High() bool { return s.Rank <= min(maxHigh, max(maxHints, s.Of/3)) }

// Reasons says in sentences what the score leans on. The program's own text goes through quote.
func (l Line) Reasons(quote func(string) string) (sentences []string) {
	tokens := l.Salient
	if tokens == nil {
		tokens = l.Drew
	}
	if len(tokens) > 0 {
		quoted := make([]string, len(tokens))
		for i, token := range tokens {
			quoted[i] = quote(token)
		}
		sentences = append(sentences, "The score leans most on "+strings.Join(quoted, ", ")+".")
	}
	if l.Expected != "" {
		surprise := fmt.Sprintf("Where the line has %s, the model expected %s.", quote(l.Instead), quote(l.Expected))
		sentences = append(sentences, surprise)
	}
	return sentences
}

// Suspects returns the top few of Ranked.
func (p *Program) Suspects(lines []Line) []Suspect {
	ranked := p.Ranked(lines)
	return ranked[:min(len(ranked), maxHints)]
}

// Hints returns the Suspects that are shown unprompted: those that are not switched off, dismissed or marked.
func (p *Program) Hints(lines []Line, marks []Mark) []Suspect {
	return slices.DeleteFunc(p.Suspects(lines), func(s Suspect) bool {
		return p.Hidden.Hints || p.isDismissed(s.Finding) ||
			slices.ContainsFunc(marks, func(m Mark) bool { return m.Kind == Suspicious && m.Span.Touches(s.Span) })
	})
}
