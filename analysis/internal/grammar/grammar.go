// Package grammar defines how a language says that its programs are read. Package syntax does the reading. It
// imports every grammar, so a grammar cannot use its types, and has its own Statement, Role and Symbol.
package grammar

import (
	"regexp"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"darn/analysis"
)

// MaxNesting bounds whatever walks a tree.
const MaxNesting = 2000

// Grammar says how to read a language. Name, Extensions, Parser and Lexeme are required. Any other field is off
// when left out.
type Grammar struct {
	// These become the fields of syntax.Language.
	Name, LineComment, Sample string
	Library                   []string
	Offside, HasHeaders       bool

	Extensions []string // in lower case, with their dots
	// SharedHeader is the extension of another language's headers, if this one's may have it too. Telltale then
	// matches code that only this language can have.
	SharedHeader string
	Telltale     *regexp.Regexp

	Parser *sitter.Language
	Lexeme *regexp.Regexp // made by Lexeme

	Keywords   map[string]bool
	Literals   map[string]bool      // node types that are one token, whatever their children
	Blocks     map[string]bool      // node types whose contents are indented
	Outdented  map[string]bool      // node types that stand in a block at the depth of its braces
	Scopes     map[string]bool      // node types that bound the names declared in them
	Statements map[string]Statement // by node type
	// Declare returns what a node declares. The scope is the one around the node.
	Declare func(node *sitter.Node, kind string, source []byte, scope analysis.Span) []Symbol
	// Disguise returns what to change in a node that the parser has misread, so that a second parse reads it well.
	// isValue reports whether a name has been declared as something other than a type or a function.
	Disguise func(node *sitter.Node, kind string, source []byte, isValue func(name *sitter.Node) bool) []Mask

	// Angled holds the node types whose "<" and ">" are brackets, and Templates the library's names that take those.
	Angled, Templates map[string]bool

	// Kinds maps the grammar's node types to the kinds that all languages share, which are listed below.
	Kinds map[string]string
	// Fields does the same for the fields of each shared kind.
	Fields map[string]map[string]string
	// Dissolved maps the node types whose children take their place to the field that those then have.
	Dissolved map[string]string
	// Synonyms maps an operator's other spellings to its usual one, which is its kind in the tree.
	Synonyms map[string]string

	// Closers holds the tokens that are surely missing when the parser has to assume one.
	Closers map[string]bool
	// Macros says that a name may stand for any syntax, so that valid code can fail to parse.
	Macros bool
	// SlowComments says that the parser looks ahead over all the line comments that follow each one.
	SlowComments bool
}

// Mask shows the parser another character in place of one of the program's.
type Mask struct {
	At   int
	As   byte
	Kind string // what the node that starts there really is
}

// Statement is as syntax.Statement.
type Statement uint8

// The kinds of statement.
const (
	Other Statement = iota
	Import
	Definition
	Declaration
	Expression
	Branch
	Loop
	Return
	Jump
	StatementKinds
)

// Role is as syntax.Role.
type Role uint8

// The roles of a name.
const (
	Variable Role = iota
	Function
	TypeName
	Member
	Macro
	// Opening declares nothing. It lets the members of the class Name go by their bare names: in Scope, or else
	// wherever those of Owner do.
	Opening
)

// Symbol is as syntax.Symbol.
type Symbol struct {
	Name    string
	Role    Role
	Type    string
	At      int
	Scope   analysis.Span
	Defined bool
	Owner   string
	Written string

	Namespace string
}

// SymbolAt returns the symbol that a name defines.
func SymbolAt(name *sitter.Node, source []byte, role Role, scope analysis.Span) Symbol {
	return Symbol{Name: name.Content(source), Role: role, At: int(name.StartByte()), Scope: scope, Defined: true}
}

// SpanOf returns the bytes that a node covers.
func SpanOf(node *sitter.Node) analysis.Span {
	return analysis.Span{Start: int(node.StartByte()), End: int(node.EndByte())}
}

// These are patterns for the tokens that many languages have in common.
const (
	SlashComments = `//[^\r\n]*|/\*(?s:.*?)\*/`
	Quoted        = openString + `"|` + openChar + `'`
	Words         = `[\pL_$][\pL\pN_$]*|0[xX][\da-fA-F]+[uUlL]*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:[uUlLfF]+\b)?`
	Operators     = `<<=|>>=|\.\.\.|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^!=<>]=`

	openString = `"(?:\\(?s:\r\n|.)|[^"\\\r\n])*`
	openChar   = `'(?:\\.|[^'\\\r\n])*`
)

// Unclosed matches a string or character up to the place where its closing quote is missing.
var Unclosed = regexp.MustCompile(`^(?:` + openString + `|` + openChar + `)`)

// Lexeme returns a pattern for one comment or token at the start of a text. Its first group is the comment.
func Lexeme(comment string, tokens ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:(` + comment + `)|` + strings.Join(tokens, "|") + `|(?s:.))`)
}

// These are the kinds of node that all languages share. Each Grammar maps its own node types to them.
//
//	Values:      name number string char null
//	Expressions: parentheses binary chain unary choice assign update cast call index member lambda
//	Statements:  statement declaration variable block if else for each while do return break continue throw try
//	Definitions: function class
//
// A unary has the field "argument", an index has "object" and "index", a member has "object" and "name", a for has
// "init", and an each has "left" and "right".

// Renaming reads a table whose rows are a shared name, a colon, and a grammar's own names for it.
func Renaming(table string) map[string]string {
	names := map[string]string{}
	for row := range strings.Lines(strings.TrimSpace(table)) {
		shared, own, _ := strings.Cut(strings.TrimSpace(row), ":")
		for name := range strings.FieldsSeq(own) {
			names[name] = shared
		}
	}
	return names
}

// Set makes a set of the words in a text.
func Set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}
