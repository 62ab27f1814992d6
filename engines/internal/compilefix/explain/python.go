package explain

var rulesPython = []rule{
	when(UnknownName, `^NameError: name '(.+)' is`, "Nothing gives NAME a value. Check its spelling and capitals, or whether it needs an import or quotes."),
	when(Indentation, `expected an indented block`, "The lines that belong under a ':' must be indented further than it."),
	when(Indentation, `^TabError`, "This line mixes tabs and spaces in a way that the lines around it do not."),
	when(Indentation, `^IndentationError`, "This line's indentation does not line up with the block that it belongs to."),
	when("missing-colon", `expected ':'`, "This line should end with ':', because a block follows it."),
	when("print-call", `Missing parentheses in call to '(\w+)'`, "In Python 3, NAME is a function, so its arguments go in parentheses."),
	when("missing-bracket", `'([(\[{])' was never closed|does not match opening parenthesis '(.)'`, "This NAME is never closed by its partner."),
	when("extra-bracket", `unmatched '(.)'`, "This NAME closes nothing. | Remove it, or add the bracket that it should close."),
	when("missing-comma", `forgot a comma`, "Two values stand side by side. A comma or an operator is probably missing between them."),
	when(UnclosedString, `unterminated (?:triple-quoted |f-)?string|EOL while scanning`, saysString),
	when(StrayCharacter, `invalid (?:non-printable )?character`, saysStray),
	when("not-assignable", `cannot assign to|meant '=='`, saysAssign),
	when("outside-loop", `'break' outside|'continue' not properly`, saysJump),
	when("outside-function", `'(return|yield)' outside function`, "This NAME is not inside a function. Check its indentation."),
	when("encoding", `is not UTF-8`, "Python reads source files as UTF-8. Save this one in that encoding."),
	when("syntax", `^SyntaxError`, saysSyntax),
}
