package engines

import (
	"cmp"
	"context"

	"darn/analysis"
	"darn/engines/internal/compilefix/explain"
)

// Kind says how much a finding claims.
type Kind string

const (
	// Compile stops the program from building.
	Compile Kind = "compile"
	// Runtime is where a run crashed, or went on without end.
	Runtime Kind = "runtime"
	// Suspicious has evidence of a fault: a check's reason, or a change there that makes the tests pass.
	Suspicious Kind = "suspicious"
	// Risk works today, and is unsafe.
	Risk Kind = "risk"
	// Hint is only a top-ranked line.
	Hint Kind = "hint"
)

// Finding is something that an editor shows unprompted.
type Finding struct {
	Kind    Kind
	Span    analysis.Span // never empty, unless the file has no code
	Message string        // for an error, the compiler's own
	// Code names the error or the check. Explanation puts an error in a novice's words where darn has some, or says
	// what kind of change a proven line needs.
	Code, Explanation string
	// Feedback and Link are the instructor's own, from darn.toml.
	Feedback, Link string
	// Trace is set for the kind Runtime, and nil for any other.
	Trace *Trace
	// Position, from 1, is that of a project's suspect among those of all its files. It is zero for any other finding.
	Position int
}

func (p *Program) errors() []wordings {
	all := make([]wordings, len(p.roots))
	for i, root := range p.roots {
		e := p.subject.Errors[root]
		words := p.errorRules().Explain(e)
		worded := func(message, explanation string) Finding {
			return Finding{
				Kind:        Compile,
				Span:        p.visible(e.At),
				Message:     message,
				Code:        string(words.Code),
				Explanation: explanation,
			}
		}
		all[i] = wordings{
			location: worded(explain.WithoutAdvice(e.Message), ""),
			hint:     worded(explain.WithoutAdvice(e.Message), words.Hint),
			fix:      worded(e.Message, words.Text),
		}
	}
	return all
}

// maxExplained is how many of a program's errors are worded from their fixes. Each takes a few runs of the compiler.
const maxExplained = 20

// explainedErrors words each error from its best fix. One whose search fails keeps its general words.
func (p *Program) explainedErrors(ctx context.Context) []wordings {
	all := p.errors()
	for i := range all[:min(len(all), maxExplained)] {
		found, err := p.diagnose(ctx, i)
		if err != nil {
			break
		}
		code := cmp.Or(string(found.Code), all[i].fix.Code)
		all[i].fix.Code = code
		all[i].hint.Code = code
		all[i].fix.Explanation = cmp.Or(found.Cause, all[i].fix.Explanation)
		all[i].hint.Explanation = cmp.Or(found.Hint, all[i].hint.Explanation)
	}
	return all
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
