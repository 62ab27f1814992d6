// Package explain puts a compiler's error in a novice's words, and gives it a code that is the same for
// every compiler. It also tells which errors merely follow from an earlier one. It knows nothing of fixes.
package explain

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// Code names a kind of error. Codes are a promise: more may be added, and none renamed.
type Code string

// The codes that other packages act on. docs/errors.md lists them all.
const (
	UnknownName     Code = "unknown-name"
	UnknownFunction Code = "unknown-function"
	UnknownType     Code = "unknown-type"
	UnknownMember   Code = "unknown-member"
	UnknownHeader   Code = "unknown-header"
	MisnamedMain    Code = "misnamed-main"
	MisnamedClass   Code = "misnamed-class"
	ConflictingType Code = "conflicting-type"
	NoValue         Code = "no-value"
	NoSize          Code = "no-size"
	Indentation     Code = "indentation"
	UnclosedString  Code = "unclosed-string"
	UnclosedComment Code = "unclosed-comment"
	StrayCharacter  Code = "stray-character"
	MissingBrace    Code = "missing-brace"
	ArgumentCount   Code = "argument-count"
	NeedsObject     Code = "needs-object"
	Deliberate      Code = "deliberate"
	DeclaredTwice   Code = "declared-twice"
	// Other is any error that has no explanation.
	Other Code = "other"
)

// Explanation is what darn makes of an error.
type Explanation struct {
	Code   Code
	Name   string // what the error is about, if the message says
	Wanted string // what the name should be, if the message says that too
	Text   string // empty for Other
	Hint   string // the part of Text that does not say what to write
}

// rule is a row of a language's table. The first whose pattern matches the message applies.
type rule struct {
	code    Code
	pattern *regexp.Regexp // the groups that match are Name and Wanted
	text    string         // in which NAME stands for that, and a bar comes before any advice on what to write
}

func when(code Code, pattern, text string) rule { return rule{code, regexp.MustCompile(pattern), text} }

var tables = map[*syntax.Language][]rule{syntax.C: rulesC, syntax.Python: rulesPython, syntax.Java: rulesJava}

// Of explains an error.
func Of(language *syntax.Language, e compiler.Error) Explanation {
	for _, r := range tables[language] {
		if match := r.pattern.FindStringSubmatch(e.Message); match != nil {
			groups := append(slices.DeleteFunc(match[1:], func(group string) bool { return group == "" }), "", "")
			hint, _, _ := strings.Cut(r.text, " | ")
			words := strings.NewReplacer("NAME", "'"+groups[0]+"'", " | ", " ")
			return Explanation{r.code, groups[0], groups[1], words.Replace(r.text), words.Replace(hint)}
		}
	}
	return Explanation{Code: Other}
}

// The sentences that languages share.
const (
	saysSemicolon  = "A ';' seems to be missing here, or just before. Every statement ends with one."
	saysBracket    = "A NAME seems to be missing here. Check that each bracket on this line has its partner, and that commas separate the items inside."
	saysBrace      = "The file ends while a '{' is still open, so a '}' is missing somewhere above."
	saysExpression = "A value was expected here. Something is missing, or there is one operator or bracket too many."
	saysString     = "This text starts with a quote, and the line ends before the quote that would close it."
	saysComment    = "This comment starts with '/*' and never reaches a '*/'."
	saysStray      = "This character has no meaning in code. Curly quotes, long dashes and invisible spaces often come from pasting."
	saysAssign     = "The left of '=' must be a variable. | To compare two values, write '=='."
	saysTwice      = "NAME has been declared already. | To give it a new value, leave the type out."
	saysElse       = "This 'else' has no 'if' to belong to. Look for a ';' straight after the 'if (...)', or several statements with no braces around them."
	saysJump       = "'break' and 'continue' work only inside a loop."
	saysSyntax     = "The code stops making sense here. The slip is usually just before this point."
)

// Rules explain one language's errors.
type Rules []rule

// RulesOf returns a language's rules.
func RulesOf(language *syntax.Language) Rules { return tables[language] }

// Codes returns, in sorted order, every code that the rules can give. Other is among them.
func (rules Rules) Codes() []string {
	codes := []string{string(Other)}
	for _, r := range rules {
		codes = append(codes, string(r.code))
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
