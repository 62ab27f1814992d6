package propose

import (
	"slices"
	"strings"

	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/macer"
)

// Language is what proposals need to know of a language. A trait that is left out switches its behaviour off.
type Language struct {
	// Title is the language's name in a sentence. It is needed only by sources that serve several languages.
	Title    string
	Errors   explain.Rules
	MACER    macer.Language
	Features feature.Language
	// Sources are the language's own, which run beside those that every language shares.
	Sources []Source
	// Recode, if not nil, returns the code that sources see. It is for compilers that word several kinds of error
	// alike.
	Recode func(*Problem) explain.Code
	// Unlearned, if not nil, reports whether an error is of a kind that the weights have not seen, and the shared
	// sources know nothing of. Only the compiler's suggestions and the language's own sources are then asked.
	Unlearned func(*Problem) bool
	// RankedAs, if not "", names the language whose ranker's weights this one borrows.
	RankedAs string

	Library Library
	// Borrowed maps a word that beginners bring from another language to this language's word.
	Borrowed map[string]string
	// Parenthesised lists the words after which beginners leave out the parentheses.
	Parenthesised []string
	// Declarations is nil if variables are not declared with a type.
	Declarations *Declarations

	// CharacterLiterals says that one character in single quotes is not a string.
	CharacterLiterals bool
	// DeclaresBeforeUse says that a function is unknown above its declaration.
	DeclaresBeforeUse bool
	// FittedToStudents says that the weights have seen students' own mistakes, and not only made-up ones.
	FittedToStudents bool
	// FunctionsInClasses says that the outermost braces are a class's, and not a function's.
	FunctionsInClasses bool
	// MembersInScope says that a name after a dot may be any declared name, and not only a structure's field.
	MembersInScope bool
	// MisspelledKeywordsParse says that a misspelled keyword can get past the parser, and give a later error.
	MisspelledKeywordsParse bool
}

// Declarations says how a language declares a variable, in the form "type name = value;".
type Declarations struct {
	// SizedArrays says that an array is declared with its size after its name.
	SizedArrays bool
	// AtTopOfFunction says that a variable is usually declared in its function's outermost block.
	AtTopOfFunction bool
	// StringType is the type of a variable that is assigned a string, if one word names it.
	StringType string
}

// Library is the part of a language's standard library that courses use. Each string lists names, with white space
// between them.
type Library struct {
	// Modules holds the names in each header, module or package. No name is in two.
	Modules map[string]string
	// Builtins need no import.
	Builtins string
	// Members follow a dot.
	Members string
}

// Home returns the header, module or package that has a name.
func (l Library) Home(name string) (module string, ok bool) {
	for module, names := range l.Modules {
		if slices.Contains(strings.Fields(names), name) {
			return module, true
		}
	}
	return "", false
}
