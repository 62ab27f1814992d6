package python

import "darn/engines/internal/compilefix/explain"

// The codes that Python's own sources of fixes act on.
const (
	unknownModule   explain.Code = "unknown-module"
	outsideLoop     explain.Code = "outside-loop"
	outsideFunction explain.Code = "outside-function"
)

// errorRules put Python's errors in plain words. The first that matches applies.
var errorRules = explain.Rules{
	explain.When(explain.UnknownName, `^NameError: name '([^']+)' is not defined(?:[^']*'([^']+)')?`,
		"Nothing gives NAME a value. Check its spelling and capitals, or whether it needs an import or quotes."),
	explain.When(explain.UnknownMember,
		`^AttributeError: module '[^']+' has no attribute '([^']+)'(?:[^']*'([^']+)')?|`+
			`^ImportError: cannot import name '([^']+)' from '[^']+'(?:[^']*'([^']+)')?`,
		"That module defines nothing called NAME. Check its spelling and capitals."),
	explain.When(unknownModule, `^ModuleNotFoundError: No module named '(?:[^']*\.)?([^']+)'(?:[^']*'([^']+)')?`,
		"This Python has no module called NAME. It is misspelt, or it is not installed."),
	explain.When(explain.Indentation, `expected an indented block`,
		"The lines that belong under a ':' must be indented further than it."),
	explain.When(explain.Indentation, `^TabError`,
		"This line mixes tabs and spaces in a way that the lines around it do not."),
	explain.When(explain.Indentation, `^IndentationError`,
		"This line's indentation does not line up with the block that it belongs to."),
	explain.When("missing-colon", `expected ':'`, "This line should end with ':', because a block follows it."),
	explain.When("print-call", `Missing parentheses in call to '(\w+)'`,
		"In Python 3, NAME is a function, so its arguments go in parentheses."),
	explain.When("missing-bracket", `'([(\[{])' was never closed|does not match opening parenthesis '(.)'`,
		"This NAME is never closed by its partner."),
	explain.When("extra-bracket", `unmatched '(.)'`,
		"This NAME closes nothing. | Remove it, or add the bracket that it should close."),
	explain.When("missing-comma", `forgot a comma`,
		"Two values stand side by side. A comma or an operator is probably missing between them."),
	explain.When(explain.UnclosedString, `unterminated (?:triple-quoted |f-)?string|EO[LF] while scanning`,
		explain.SaysString),
	explain.When(explain.StrayCharacter, `invalid (?:non-printable )?character`, explain.SaysStray),
	explain.When("not-assignable", `cannot assign to|meant '=='|meant "=="`, explain.SaysAssign),
	explain.When(outsideLoop, `'break' outside|'continue' not properly`, explain.SaysJump),
	explain.When(outsideFunction, `'(return|yield)' outside function`,
		"This NAME is not inside a function. Check its indentation."),
	explain.When("encoding", `is not UTF-8`, "Python reads source files as UTF-8. Save this one in that encoding."),
	explain.When("syntax", `^SyntaxError`, explain.SaysSyntax),
}
