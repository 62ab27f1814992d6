package syntax

import (
	"darn/analysis"
	"darn/analysis/internal/grammar"
)

// Role says what kind of thing a name stands for.
type Role uint8

// The roles of a name.
const (
	Variable = Role(grammar.Variable)
	Function = Role(grammar.Function)
	TypeName = Role(grammar.TypeName)
	Member   = Role(grammar.Member)
	Macro    = Role(grammar.Macro)
)

// Symbol is a declared name.
type Symbol struct {
	Name string
	Role Role
	// Type is, for a variable or member, its family ("int", "float", "char" or "struct"), with a "*"
	// for each level of pointer or array. Java has "boolean" and "String" too, and Python has none.
	Type string
	At   int // where the name is declared
	// Scope is where it may be used.
	Scope analysis.Span
	// Defined is false for a prototype or an extern declaration.
	Defined bool
}

// Visible returns the symbols in scope anywhere in a span, by name. Members are kept apart, under "." + name.
func (f *File) Visible(span analysis.Span) map[string]Symbol {
	visible := map[string]Symbol{}
	for _, s := range f.Symbols {
		if !s.Scope.Touches(span) {
			continue
		}
		if s.Role == Member {
			visible["."+s.Name] = s
		} else {
			visible[s.Name] = s
		}
	}
	return visible
}

// declared converts what a grammar found.
func declared(s grammar.Symbol) Symbol {
	return Symbol{Name: s.Name, Role: Role(s.Role), Type: s.Type, At: s.At, Scope: s.Scope, Defined: s.Defined}
}
