package syntax

import (
	"slices"
	"strings"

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
	// C++ has "String", and counts a vector as an array.
	Type string
	At   int // where the name is declared
	// Scope is where it may be used.
	Scope analysis.Span
	// Defined is false for a prototype or an extern declaration.
	Defined bool
	// Owner is, in C++, the class of a member, or of a method, whose role is Function.
	Owner string
	// Written is, in C++, the type or the result's type as the program has it: "const vector<int>&" or "char[]".
	Written string
	// Namespace is, in C++, the innermost one in whose braces a function or a global variable stands.
	Namespace string
}

// Visible returns the symbols in scope anywhere in a span, by name. Members and methods are kept apart, under
// "." + name. Inside their class's own code they are under their bare names too.
func (f *File) Visible(span analysis.Span) map[string]Symbol {
	visible := map[string]Symbol{}
	open := f.ClassesAt(span)
	for _, s := range f.Symbols {
		if s.isSpecial() || s.Owner == "" && !s.Scope.Touches(span) {
			continue
		}
		if s.Role != Member && s.Owner == "" {
			visible[s.Name] = s
			continue
		}
		visible["."+s.Name] = s
		other, taken := visible[s.Name]
		isLocal := taken && other.Owner == "" && other.Scope.End < len(f.Text)
		if slices.Contains(open, s.Owner) && !isLocal {
			visible[s.Name] = s
		}
	}
	return visible
}

// isSpecial reports whether a symbol is a constructor, a destructor or an operator, which no code calls by its name.
func (s Symbol) isSpecial() bool {
	return s.Role == Function && (s.Name == s.Owner || strings.ContainsAny(s.Name, "~ <>=!+-*/%&|^[(,"))
}

// ClassesAt returns the classes whose members go by their bare names in a span of C++: those whose bodies or methods
// hold it, from the outermost, and then their bases.
func (f *File) ClassesAt(span analysis.Span) (classes []string) {
	for _, o := range f.openings {
		if o.Owner == "" && o.Scope.Touches(span) {
			classes = append(classes, o.Name)
		}
	}
	for i := 0; i < len(classes); i++ {
		for _, o := range f.openings {
			if o.Owner == classes[i] && !slices.Contains(classes, o.Name) {
				classes = append(classes, o.Name)
			}
		}
	}
	return classes
}

// declare records what a grammar found.
func (f *File) declare(s grammar.Symbol) {
	if s.Role == grammar.Opening {
		f.openings = append(f.openings, s)
		return
	}
	f.Symbols = append(f.Symbols, Symbol{
		Name: s.Name, Role: Role(s.Role), Type: s.Type, At: s.At, Scope: s.Scope, Defined: s.Defined,
		Owner: s.Owner, Written: s.Written, Namespace: s.Namespace,
	})
}
