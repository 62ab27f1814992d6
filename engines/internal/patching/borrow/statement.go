package borrow

import (
	"iter"
	"slices"

	"darn/analysis/syntax"
)

// word is a token, with what the tree says about it.
type word struct {
	syntax.Token
	gap      string    // what stands before it in its statement
	operator bool      // it stands between two operands
	variable *variable // what it names, if the program declares that
	mentions []mention // the variables inside a formatted string
	borrowed bool
}

// mention is a variable's place in a token.
type mention struct {
	start, end int
	variable   *variable
}

func symbol(text string) word {
	return word{Token: syntax.Token{Text: text}}
}

func keyword(text string) word {
	return word{Token: syntax.Token{Text: text, Kind: syntax.Keyword}}
}

func infix(text string) word {
	return word{Token: syntax.Token{Text: text}, operator: true}
}

func textsOf(words []word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return texts
}

func sameWords(a, b []word) bool {
	return slices.EqualFunc(a, b, func(x, y word) bool { return x.Text == y.Text })
}

// textAt returns the text of a word, or nothing if there is no such word.
func textAt(words []word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].Text
}

func oneOf(text string, texts ...string) bool { return slices.Contains(texts, text) }

// variablesIn yields each use of a variable, with the word that holds it.
func variablesIn(words []word) iter.Seq2[int, *variable] {
	return func(yield func(int, *variable) bool) {
		for i, w := range words {
			if w.variable != nil && !yield(i, w.variable) {
				return
			}
			for _, m := range w.mentions {
				if !yield(i, m.variable) {
					return
				}
			}
		}
	}
}

// outermost returns the places, outside all brackets, of the words with one of the texts.
func outermost(words []word, texts ...string) (places []int) {
	depth := 0
	for i, w := range words {
		if depth == 0 && oneOf(w.Text, texts...) {
			places = append(places, i)
		}
		depth += syntax.Opens(w.Text)
	}
	return places
}

// margins is the text around a statement's words, or around a brace.
type margins struct {
	lead     string // the line ends, comments and indentation before it
	trail    string // the comment after it on its line
	from, to int    // where the lead starts and the trail ends
}

// statement is a simple statement, or the head of a compound one with its body. A clause such as "else" is a
// statement of its own, after the one that it continues. A declaration is split into one statement for each
// variable, and one for each first value.
type statement struct {
	words  []word
	body   []*statement
	parent *statement
	indent string
	margins
	open, close *margins // of its braces, if it has any

	compound  bool
	continues bool // it must follow the statement before it
	labelled  bool // its body needs no braces, as that of a case does
	fixed     bool // it is not aligned, as a definition, an import, a docstring or an assertion is not
	imports   bool

	declares    *declaration
	initialises *statement // the declaration in which this assignment stands
	routine     *routine   // which it defines
}

// declaration declares one variable.
type declaration struct {
	variable *variable
	typed    []word // the type, with its modifiers
	shape    []word // the name, with its stars and sizes, and with a value that no assignment could give
	nested   bool   // it is in an inner block of its function

	// list is the statement in which it was written, perhaps with others.
	list      *declarationList
	separator string // what stands between it and the one before it there
}

type declarationList struct {
	margins
	ending string // from the last variable to the semicolon
}

// sized reports whether a declaration depends on a variable's value, as that of an array may.
func (d *declaration) sized() bool {
	for _, v := range variablesIn(d.shape) {
		if v != d.variable && v.role == syntax.Variable {
			return true
		}
	}
	return false
}

// all yields statements and all that they hold, in order.
func all(list []*statement) iter.Seq[*statement] {
	return func(yield func(*statement) bool) { walk(list, true, yield) }
}

// aligned yields those of them that take part in an alignment.
func aligned(list []*statement) iter.Seq[*statement] {
	return func(yield func(*statement) bool) { walk(list, false, yield) }
}

func walk(list []*statement, fixedToo bool, yield func(*statement) bool) bool {
	for _, s := range list {
		if (fixedToo || !s.fixed) && (!yield(s) || !walk(s.body, fixedToo, yield)) {
			return false
		}
	}
	return true
}

// jumps reports whether a statement never goes on to the next.
func jumps(words []word) bool {
	return oneOf(textAt(words, 0), "return", "break", "continue", "throw", "raise")
}

// assigned returns the name to which a statement gives a whole new value, or nothing.
func assigned(words []word) string {
	if textAt(words, 1) != "=" || len(outermost(words, ",")) > 0 {
		return ""
	}
	return words[0].Text
}

// routine is a function that no other holds, or else the statements at the top of a file.
type routine struct {
	definition *statement // nil for the top of the file
	variable   *variable  // its name
	body       []*statement
	parameters []*variable
	called     bool // by another routine, and not by the tests
}

// program is a file, read as statements.
type program struct {
	file *syntax.File
	// prologue is the text before the first line of code, and epilogue that after the last.
	prologue, epilogue string
	top                *routine
	routines           []*routine // the top is the first
	variables          []*variable
	names              map[string]bool // every name that it uses
	library            map[string]bool // those that it does not define
}
