package checks

import (
	"slices"

	"darn/analysis/syntax"
)

// Language is what the checks need to know of a language. A trait may be left out if no check that runs in the
// language needs it. The checks' examples show which those are.
type Language struct {
	// Examples picks, from a check's examples, those that are written in the language. A check runs in a
	// language only if there are some.
	Examples func(Examples) []string

	// Title is the language's name in a sentence.
	Title string

	Names
	Types
	Sequences
	Printing
	Expressions
	Statements
}

// Examples are a check's tests. «bad→good» is a finding and its first patch. An example without one is a
// look-alike, which must draw nothing. An example is a function's body, and what comes before a § stands
// outside the function.
type Examples struct {
	Braces            []string // valid as both C and Java
	C                 []string // valid as C++ too
	OnlyC             []string // not valid as C++, or no mistake there
	Cpp, Java, Python []string
}

// Names says how a language's names are bound.
type Names struct {
	// BindsByAssignment says that assigning to a name makes a variable, with no declaration.
	BindsByAssignment bool
	// OwnNamespace lists the kinds of declared name that never hide a variable.
	OwnNamespace []syntax.Role
	// TopLevelCode says that statements may stand outside every function.
	TopLevelCode bool
	// FreeFunctions says that the library has functions that are called without an object or a class.
	FreeFunctions bool
	// Macros says that what looks like a call may be a macro.
	Macros bool
	// FieldPrefix reaches a field that a local variable hides. It is empty if a bare name is never a field.
	FieldPrefix string
	// References says that a variable can have a second name, so that passing it to a function may change it.
	References bool
	// Overloads says that functions may share a name, and that a class may give an operator any meaning.
	Overloads bool
	// Attributes returns those of one of the library's modules or types, or none if they are not known.
	Attributes func(owner string) []string
	// LibraryClass returns the name by which a program can refer to one of the library's utility classes.
	LibraryClass func(p *Pass, class string) string
}

// Types says how to find an expression's type.
type Types struct {
	// InferType replaces the reading of declarations, for a language that has none. See Pass.TypeOf.
	InferType func(p *Pass, expression *syntax.Node) string
	// ResultType returns the type of a call's result, or "". A language that declares its types must have it.
	ResultType func(p *Pass, call *syntax.Node) string
	// StringType is the type of a string literal.
	StringType string
	// StringsCompare says how the texts of two strings are compared.
	StringsCompare StringComparison
	// Unsigned says that there are whole numbers that wrap round below zero.
	Unsigned bool
}

// StringComparison is a way to compare the texts of two strings.
type StringComparison int

// The ways to compare strings.
const (
	ByOperator     StringComparison = iota // a == b
	ByStrcmp                               // strcmp(a, b) == 0
	ByEqualsMethod                         // a.equals(b)
)

// Sequences says how a language's arrays, lists and strings are used.
type Sequences struct {
	// RawArrays says that an array has only the size in its declaration, and that nothing checks an index.
	RawArrays bool
	// Measured returns x if an expression is the length of x, and otherwise nil.
	Measured func(p *Pass, expression *syntax.Node) *syntax.Node
	// GetsItem reports whether an expression is a method call that does the job of x[i].
	GetsItem func(p *Pass, expression *syntax.Node) bool
	// IsContainer reports whether a type is one of the library's that holds its items by value.
	IsContainer func(kind string) bool
	// ItemType returns the type, as it was written, of the items of a sequence that is no raw array, or "".
	ItemType func(kind string) string
	// TerminatedType is a type of string whose [] may be given its length.
	TerminatedType string
	// RefusesRemovalInLoop reports whether a loop over a value of a type fails if an item is removed meanwhile.
	RefusesRemovalInLoop func(kind string) bool
	// ListCopier returns what to call with a list to get a copy.
	ListCopier func(p *Pass) string
	// RemovalInLoop ends the sentence "Removing from a list while a loop goes through it …".
	RemovalInLoop string
}

// Printing says how a language prints and reads values.
type Printing struct {
	// PrintFunction is the function that a beginner prints with.
	PrintFunction string
	// InputStream is the stream that ">>" reads standard input from. It is empty if there is none.
	InputStream string
	// InterpolationPrefix makes a string literal fill in each {name}. It is empty if nothing does.
	InterpolationPrefix string
	// FormatIndex reports whether a call is to printf, scanf or the like, and which argument is its format.
	FormatIndex func(p *Pass, call *syntax.Node) (index int, ok bool)
	// PercentNIsNewline says that %n prints a line end and takes no argument.
	PercentNIsNewline bool
	// UncheckedFormats says that a format alone decides how an argument's bytes are read or written.
	UncheckedFormats bool
}

// Expressions says how a language's operators behave.
type Expressions struct {
	// ComparesBeforeBitwise says that a & b == c means a & (b == c).
	ComparesBeforeBitwise bool
	// PowerOperator raises a number to a power. It is empty if no operator does.
	PowerOperator string
}

// Statements says how a language's statements are written.
type Statements struct {
	// Increment and Decrement follow a variable to make a statement that changes it by one.
	Increment, Decrement string
	// MultipleAssignment says that a, b = b, a swaps two values.
	MultipleAssignment bool
	// CountsWithRange says that a counting loop goes over range(start, stop, step).
	CountsWithRange bool
	// RaisesOnPurpose says that it is usual to run code under a try so that it fails, as a test or to end a loop.
	RaisesOnPurpose bool
}

// NeedsWarnings reports whether any check that runs in the language reads the compiler's warnings.
func (l *Language) NeedsWarnings() bool {
	return slices.ContainsFunc(checks, func(c *check) bool { return c.readsWarnings && c.runsIn(l) })
}
