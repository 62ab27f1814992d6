package c

import (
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

const (
	certain  = propose.Certain
	usual    = propose.Usual
	probable = propose.Probable
	likely   = propose.Likely
	evens    = propose.Evens
)

var offer, refuse = propose.Offer, propose.Refuse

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
	return func(p *propose.Problem) bool { return p.Says(phrases...) }
}

// around returns the innermost node of a kind at the error, or nil.
func (r reading) around(kinds ...string) *node {
	if r.at.Is(kinds...) {
		return r.at
	}
	return r.at.Within(kinds...)
}

// isSimple reports whether an expression may be written twice.
func isSimple(n *node) bool { return n != nil && !n.Has("call", "assign", "update", "ERROR") }

func isFractional(kind string) bool { return kind == "float" || kind == "double" }
