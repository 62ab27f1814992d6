package c

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/propose"
)

// This file is the toolkit of C's sources of fixes.

type (
	node        = syntax.Node
	suggestions = []propose.Suggestion
)

// How often a kind of fix is the one that a teacher would make.
const (
	certain  = 0.96
	usual    = 0.88
	probable = 0.8
	likely   = 0.6
	evens    = 0.45
)

// reading is a problem with its program's tree and types.
type reading struct {
	*propose.Problem
	types *checks.Pass
	at    *node // the innermost node at the error
}

// typed makes a source that reads the tree, for the errors that it applies to.
func typed(applies func(*propose.Problem) bool, suggest func(reading) suggestions) func(*propose.Problem) suggestions {
	return func(p *propose.Problem) suggestions {
		if !applies(p) {
			return nil
		}
		types, err := checks.Read(checkTraits, p.File)
		if err != nil {
			return nil
		}
		return suggest(reading{p, types, types.NodeAt(p.File.Tokens[p.Token].Start)})
	}
}

// readEdited reads the program as some edits would leave it. It returns nil if that cannot be done.
func readEdited(p *propose.Problem, edits analysis.Edits) *checks.Pass {
	file, err := p.File.Language.Parse(edits.Apply(p.File.Text))
	if err != nil {
		return nil
	}
	types, err := checks.Read(checkTraits, file)
	if err != nil {
		return nil
	}
	return types
}

// says makes a test of whether an error's message has one of some phrases.
func says(phrases ...string) func(*propose.Problem) bool {
	return func(p *propose.Problem) bool {
		isSaid := func(phrase string) bool { return strings.Contains(p.Error.Message, phrase) }
		return slices.ContainsFunc(phrases, isSaid)
	}
}

// around returns the innermost node of a kind at the error, or nil.
func (r reading) around(kinds ...string) *node {
	if r.at.Is(kinds...) {
		return r.at
	}
	return r.at.Within(kinds...)
}

// offer makes one suggestion. Its cause is the hint, followed by the advice.
func offer(edits analysis.Edits, title string, confidence float64, hint, advice string) suggestions {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, byStart)
	cause := strings.TrimSpace(hint + " " + advice)
	return suggestions{propose.Suggest(edits, title, "").WithConfidence(confidence).Because(cause, hint)}
}

// refuse says that no edit is safe. The cause is the hint, followed by the advice.
func refuse(hint, advice string) suggestions {
	return suggestions{propose.NoFix(strings.TrimSpace(hint+" "+advice), hint)}
}

// including adds a standard header to some edits, unless the program has it.
func including(p *propose.Problem, header string, edits analysis.Edits) analysis.Edits {
	if strings.Contains(p.File.Text, "<"+header+".h>") {
		return edits
	}
	include, _ := p.AddImport(fmt.Sprintf("#include <%s.h>", header))
	return append(include, edits...)
}

// spanOf runs from one token to another, and holds both.
func spanOf(p *propose.Problem, first, last int) analysis.Span {
	return analysis.Span{Start: p.File.Tokens[first].Start, End: p.File.Tokens[last].End}
}

// textOf returns the text from one token to another, as it was written.
func textOf(p *propose.Problem, first, last int) string {
	span := spanOf(p, first, last)
	return p.File.Text[span.Start:span.End]
}

// lineTokens returns the first and last tokens of the error's line.
func lineTokens(p *propose.Problem) (first, last int) {
	line := p.File.Code[p.Line]
	first = p.File.TokenFrom(line.Tokens[0].Start)
	return first, first + len(line.Tokens) - 1
}

// isKind reports whether there is a token at an index, and it is of one of the kinds.
func isKind(p *propose.Problem, token int, kinds ...syntax.Kind) bool {
	return p.Text(token) != "" && slices.Contains(kinds, p.File.Tokens[token].Kind)
}

// isOneOf reports whether a token has one of some texts.
func isOneOf(p *propose.Problem, token int, texts ...string) bool {
	return slices.Contains(texts, p.Text(token))
}

// find returns the first token from an index on that has one of some texts, or the number of tokens.
func find(p *propose.Problem, from int, texts ...string) int {
	for from < len(p.File.Tokens) && !isOneOf(p, from, texts...) {
		from++
	}
	return from
}

// isDeclared reports whether the file declares a name anywhere.
func isDeclared(p *propose.Problem, name string) bool {
	return slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool { return s.Name == name })
}

// isSimple reports whether an expression may be written twice.
func isSimple(n *node) bool { return n != nil && !n.Has("call", "assign", "update", "ERROR") }

func isFractional(kind string) bool { return kind == "float" || kind == "double" }

func byStart(a, b analysis.Edit) int { return a.Start - b.Start }
