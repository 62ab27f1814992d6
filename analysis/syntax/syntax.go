// Package syntax reads a program with tree-sitter and hands out plain values: tokens, scopes and
// statements. It does not decide what is an error, since valid C with macros often fails to parse.
//
// The types are defined in darn/analysis/internal/syntax, which documents their fields and methods.
package syntax

import "darn/analysis/internal/syntax"

type (
	// Language is a programming language. Its Parse reads a program, and its Lex splits a fragment.
	Language = syntax.Language
	// File is a parsed program. It never changes.
	File = syntax.File
	// Line is a line of code.
	Line = syntax.Line
	// Statement sorts lines by what they begin.
	Statement = syntax.Statement
	// Token is a piece of code. Comments are not tokens.
	Token = syntax.Token
	// Kind sorts tokens.
	Kind = syntax.Kind
	// Symbol is a declared name.
	Symbol = syntax.Symbol
	// Role says what kind of thing a name stands for.
	Role = syntax.Role
	// Node is a piece of the tree that File.Tree returns, in one vocabulary for all languages.
	Node = syntax.Node
)

// The kinds of statement. StatementKinds counts them.
const (
	Other          = syntax.Other
	Import         = syntax.Import
	Definition     = syntax.Definition
	Declaration    = syntax.Declaration
	Expression     = syntax.Expression
	Branch         = syntax.Branch
	Loop           = syntax.Loop
	Return         = syntax.Return
	Jump           = syntax.Jump
	StatementKinds = syntax.StatementKinds
)

// The kinds of token. A quote that is never closed is Punctuation.
const (
	Punctuation = syntax.Punctuation
	Keyword     = syntax.Keyword
	Name        = syntax.Name
	Number      = syntax.Number
	String      = syntax.String
	Char        = syntax.Char
)

// The roles of a name.
const (
	Variable = syntax.Variable
	Function = syntax.Function
	TypeName = syntax.TypeName
	Member   = syntax.Member
	Macro    = syntax.Macro
)

// Texts returns the tokens' text.
func Texts(tokens []Token) []string { return syntax.Texts(tokens) }

// Format writes one line's tokens in the conventional spacing, whatever their own was.
func Format(tokens []Token) string { return syntax.Format(tokens) }

// Spaced reports whether convention puts a space before token i of a line, which is not its first.
func Spaced(line []Token, i int) bool { return syntax.Spaced(line, i) }

// EndsOperand reports whether token i of a line could be the last of an operand.
func EndsOperand(line []Token, i int) bool { return syntax.EndsOperand(line, i) }

// Imbalance counts the brackets that have no partner.
func Imbalance(tokens []string) int { return syntax.Imbalance(tokens) }
