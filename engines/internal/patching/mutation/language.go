package mutation

import (
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// Language is what mutations need to know of a language. A field that is left out adds no mutation.
//
// A pattern is code that is written as in C, and respelt by Spellings. In it, $0 is the code that it replaces, and $1
// and $2 are variables that the line can see. The ranker was fitted to these lists, so refit it after changing one.
type Language struct {
	// For, if not nil, stands for all the other fields. It returns those that suit a file.
	For func(*syntax.File) *Language
	// FittedAs, if not empty, names the language whose mined rules and weights serve this one too.
	FittedAs string
	// Foreign are the names that a mined rule must not bring in.
	Foreign []string
	// Features tell the ranker which language this is.
	Features feature.Language
	// Spellings give the language's own token for one of C's. An empty spelling drops the token.
	Spellings map[string]string

	// A family lists, with spaces between them, tokens that are written in mistake for each other.
	OperatorFamilies []string
	WordFamilies     []string

	// Wrappers are patterns for what is forgotten around a value.
	NumberWrappers     []string
	CollectionWrappers []string
	ArgumentWrappers   []string // around any other variable, element or member that is passed to a function

	// VariableTests are patterns that test any variable, $1, without comparing it.
	VariableTests []string
	// CollectionTests are patterns that test a variable, $1, against a collection, $2.
	CollectionTests []string

	// Increments are patterns for statements that step $1 up or down by one.
	Increments []string
	// ForgottenStatements may be missing anywhere.
	ForgottenStatements []string
	// Initialisers are patterns that give a first value to a variable, $0, that was declared without one.
	Initialisers []string
	// ArrayInitialisers do the same for an array. Here $0 is the bracket that ends its declaration.
	ArrayInitialisers []string
	// Terminators holds, for a type of string, the pattern that ends the string $1 at the index $2.
	Terminators map[string]string

	// Characters are the literals that any other character may have been meant as.
	Characters []string
	// StringEndings are what is forgotten at the end of a string that is printed.
	StringEndings []string

	// FormatFunctions take a format, and then any number of arguments.
	FormatFunctions []string
	// OptionalArguments holds, for a function's name, a pattern for an argument that is often left out.
	OptionalArguments map[string]string
	// PrintsForReturn are the functions that novices call where they should return the value.
	PrintsForReturn []string
	// ExitFunctions return the program's exit status, and so never a variable.
	ExitFunctions []string

	Streams Streams

	// References says that a parameter or a loop's variable can be a reference, with "&" before its name.
	References bool
	// DynamicTypes says that any value can stand for any other.
	DynamicTypes bool
	// AssignsCollections says that a collection can be assigned and returned as a number can.
	AssignsCollections bool
	// HasBooleans says that true and false need no declaration.
	HasBooleans bool
	// FlexibleCalls says that any function might take more or fewer arguments, by defaults or by overloading.
	FlexibleCalls bool
	// ElseTakesAnyStatement says that the word "else" can be added or removed by itself.
	ElseTakesAnyStatement bool
	// MacrosAreVariables says that a macro can stand where a variable does.
	MacrosAreVariables bool
	// MembersAreVariables says that a method can name its class's fields without an object.
	MembersAreVariables bool
}

// Streams says how a language prints with "<<" and reads with ">>".
type Streams struct {
	// Names are those of the streams, and Manipulators those of what a stream is given that is no value.
	Names, Manipulators []string
	// Forgotten are patterns for what may be missing after an item that is printed, and Formats for what before one.
	Forgotten, Formats []string
}
