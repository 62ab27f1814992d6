package slips

import (
	"slices"
	"strings"
)

// foreignOperators maps what other languages and mathematics write between two values to what Python does.
var foreignOperators = map[string]string{
	"&&": "and", "||": "or", "===": "==", "!==": "!=", "=>": ">=", "=<": "<=", "<>": "!=",
	"AND": "and", "And": "and", "OR": "or", "Or": "or", "IN": "in", "In": "in", "IS": "is", "Is": "is",
	"mod": "%", "MOD": "%", "div": "//", "DIV": "//", "equals": "==", `\`: "/",
}

// splitOperators maps two tokens to the one operator that they were meant for.
var splitOperators = map[string]string{
	"= =": "==", "> =": ">=", "< =": "<=", "! =": "!=", "= >": ">=", "= <": "<=", "= !": "!=", "+ =": "+=", "- =": "-=",
	"* =": "*=", "/ =": "/=", "% =": "%=", "// =": "//=", "* *": "**", "/ /": "//", "not =": "!=", "not ==": "!=",
	"== =": "==", "is in": "in", "is ==": "==", "is =": "==", "is >": ">", "is <": "<", "is >=": ">=", "is <=": "<=",
	"is !=": "!=", "not is": "is not", "! in": "not in", "in not": "not in", "> ==": ">=", ">= =": ">=", "<= =": "<=",
	"not equals": "!=",
}

func operators(a *attempt) (found []step) {
	t, previous := a.here(), a.before()
	for _, i := range []int{a.stuck - 1, a.stuck} {
		right := splitOperators[a.at(i).text+" "+a.at(i+1).text]
		if right != "" && a.at(i-1).endsValue() && (right != "!=" || !a.at(i).is("=") || a.isTest(i)) {
			why := say("Python has no operator %s. | Write %s.", a.source(i, i+2), right)
			return a.swap(0.96, i, i+2, right).because(why)
		}
	}
	if right := foreignOperators[t.text]; right != "" && previous.endsValue() && a.next().text != "" {
		if t.kind == name && a.looksLikeProse() || t.is(`\`) && !a.isKnown(a.stuck+1) {
			return nil
		}
		return a.swap(0.97, a.stuck, a.stuck+1, right).
			because(say("Python has no operator %s. | Write %s.", t.text, right))
	}
	switch {
	case t.is("!") && !previous.endsValue() && a.next().startsValue():
		return a.swap(0.97, a.stuck, a.stuck+1, "not").because("Python has no operator '!'. | Write 'not'.")
	case previous.is("NOT", "Not") && t.startsValue():
		return a.swap(0.96, a.stuck-1, a.stuck, "not").because("Capitals matter in Python. | Write 'not'.")
	case t.is("in") && previous.is("not") && a.at(a.stuck-2).is("is"):
		return a.remove(0.96, a.stuck-2, a.stuck-1).because("'is' has no place before 'not in'. | Remove it.")
	case t.is("²", "³") && previous.endsValue():
		power := map[string]string{"²": "** 2", "³": "** 3"}[t.text]
		return fix(0.97, say("Replace %s with %s", t.text, power), between(previous.End, t.End, " "+power)).
			because(say("Python does not read %s as a power. | Write %s.", t.text, power))
	case t.is("√") && a.next().startsValue():
		return fix(0.8, "Replace '√' with '** 0.5'", replace(t, ""), after(a.at(a.valueEnd(a.stuck+1)-1), " ** 0.5")).
			because("Python does not read '√' as a root. | Raise the number to the power 0.5.")
	case t.is("x", "X") && previous.endsValue() && a.next().isAtom() && a.isKnown(a.stuck-1) && a.isKnown(a.stuck+1):
		return a.swap(0.9, a.stuck, a.stuck+1, "*").because("The letter x does not multiply. | Write '*'.")
	case t.is("$") && a.next().kind == number, t.is("$") && a.known[a.next().text]:
		return fix(0.75, "Remove '$'", replace(t, "")).
			because("'$' has no meaning in Python outside a string. | Remove it.")
	case t.in(comparisons) && previous.is("and", "or"):
		return a.repeatSubject()
	case t.is("?"):
		return a.conditional()
	}
	return a.increment()
}

// isTest reports whether a token is part of a condition.
func (a *attempt) isTest(i int) bool {
	if a.head().is("if", "elif", "while", "assert") {
		return i < a.find(0, ":")
	}
	return slices.ContainsFunc(a.tokens[:i], func(t token) bool { return t.is("if") })
}

// repeatSubject mends "age > 12 and < 20".
func (a *attempt) repeatSubject() []step {
	for i := a.stuck - 2; i > 0; i-- {
		if a.at(i).in(comparisons) && a.inside[i] == a.inside[a.stuck] {
			start := a.valueStart(i)
			for a.at(start - 1).in(arithmetic) {
				start = a.valueStart(start - 1)
			}
			return a.insert(0.94, a.stuck, a.source(start, i)).
				because(say("Each side of %s must be a whole comparison. | Name the value again.", a.before().text))
		}
	}
	return nil
}

// conditional mends "x = test ? yes : no".
func (a *attempt) conditional() []step {
	start := a.stuck
	for start > 0 && start-1 != a.inside[a.stuck] && !a.at(start-1).is("=", "return", ",") {
		start--
	}
	colon := a.stuck + slices.IndexFunc(a.tokens[a.stuck:], func(t token) bool { return t.is(":") })
	if colon <= a.stuck+1 || start == a.stuck || a.head().in(headerWords) {
		return nil
	}
	right := a.source(a.stuck+1, colon) + " if " + a.source(start, a.stuck) + " else"
	return a.swap(0.94, start, colon+1, right).because("Python has no '?' operator. | It writes 'A if TEST else B'.")
}

// increment mends "i++".
func (a *attempt) increment() []step {
	sign := a.before()
	doubled := sign.is("+", "-") && a.at(a.stuck-2).is(sign.text) && a.at(a.stuck-3).endsValue()
	if !doubled || !a.here().is("", ";") {
		return nil
	}
	const why = "Python has no operator %s. | Write %s."
	old, right := sign.text+sign.text, sign.text+"= 1"
	start := a.valueStart(a.stuck - 2)
	if start > 0 && !a.at(start-1).is(":", ";") {
		return hopeless(say(why, old, right))
	}
	return fix(0.97, say("Replace %s with %s", old, right), between(a.at(a.stuck-3).End, sign.End, " "+right)).
		because(say(why, old, right))
}

// assignments mends an '=' that stands where it cannot.
func assignments(a *attempt) []step {
	t := a.here()
	opener := a.at(a.inside[a.stuck])
	switch {
	case t.is(":=") && a.stuck == 1:
		return a.swap(0.95, 1, 2, "=").because("':=' cannot make a statement by itself. | Assign with '='.")
	case t.is("") && a.before().is("=") && a.stuck == 2:
		return hopeless(say("Nothing follows the '=', so %s is given no value.", a.head().text))
	case !t.is("=") || !a.before().endsValue() || a.next().is("=", "!", ">", "<"):
		return nil
	case opener.is("{") && !a.isTest(a.stuck):
		edit := between(a.before().End, a.next().Start, ": ")
		return fix(0.94, "Replace '=' with ':'", edit).
			because("A dictionary does not use '='. | Write ':' after each key.")
	case a.isTest(a.stuck) && a.closedBefore(a.stuck), a.head().is("return") && a.stuck > 2:
		return a.swap(0.96, a.stuck, a.stuck+1, "==").
			because("'=' gives a variable a value, and a comparison is needed here. | Write '=='.")
	case a.head().is("return") && a.stuck == 2:
		return fix(0.7, "Return just the value", a.drop(1, 3)).because("'return' takes a value, and cannot assign one.")
	case a.callee(a.stuck) == "print" && a.before().kind == literal:
		edit := between(a.before().End, a.next().Start, ", ")
		inside := between(a.before().End-1, a.next().Start, " ="+a.before().text[len(a.before().text)-1:]+", ")
		const why = "An '=' cannot stand between two things that are printed. | Separate them with a comma."
		return append(fix(0.6, "Replace '=' with ','", edit).because(why),
			fix(0.35, "Move '=' into the string", inside).because(why)...)
	case opener.is("(") && len(a.unpaired) == 0:
		return a.swap(0.7, a.stuck, a.stuck+1, "==").
			because("'=' cannot assign inside brackets. | To compare, write '=='.")
	}
	return nil
}

// closedBefore reports whether no subscript is open at a token, as one is when its ']' has been left out.
func (a *attempt) closedBefore(i int) bool {
	return !a.at(a.inside[i]).is("[") || a.partner[a.inside[i]] > 0
}

// objections mends the statements that have the right form, and that Python refuses all the same.
func objections(a *attempt) []step {
	t := a.here()
	switch a.why {
	case notATarget:
		return a.retarget()
	case leadingZero:
		return a.swap(0.85, a.stuck, a.stuck+1, strings.TrimLeft(t.text, "0")).
			because("A whole number cannot start with 0. | Leave it out, or use a string to keep it.")
	case badEscape:
		return fix(0.95, "Put 'r' before the string", before(t, "r")).
			because("In a string, a backslash starts a special character. | An 'r' before the quote keeps it as it is.")
	case badField:
		return a.mendField()
	case misplacedParameter:
		return hopeless("A parameter with no default cannot come after one that has a default.")
	case misplacedArgument:
		return a.reorderArguments()
	}
	return nil
}

// reorderArguments moves the named arguments of a call after the others.
func (a *attempt) reorderArguments() []step {
	const why = "An argument with no name cannot come after a named one."
	opener := a.inside[a.stuck]
	if a.callee(a.stuck) != "print" || a.partner[opener] == 0 {
		return hopeless(why + " | Name it too, or put it first.")
	}
	var plain, named []string
	for _, item := range split(a.tokens, a.pairing, opener) {
		text := a.code[item[0].Start:item[len(item)-1].End]
		if len(item) > 1 && item[1].is("=") {
			named = append(named, text)
		} else {
			plain = append(plain, text)
		}
	}
	if !oneOf(lex(named[0])[0].text, "end sep file flush") {
		return hopeless(why + " | To print an '=', put it in quotes.")
	}
	edit := between(a.at(opener).End, a.at(a.partner[opener]).Start, strings.Join(append(plain, named...), ", "))
	return fix(0.85, "Put the named arguments last", edit).because(why + " | Put it first.")
}

// retarget mends an assignment to something that is not a variable.
func (a *attempt) retarget() []step {
	equals, end := a.stuck, len(a.tokens)
	if a.at(1).is("=") && equals > 3 && a.at(equals-2).is(",", "and") {
		edit := between(a.at(equals-3).End, a.before().Start, a.newline())
		return fix(0.93, "Put each assignment on its own line", edit).
			because(say("%s cannot join two assignments. | Give each its own line.", a.at(equals-2).text))
	}
	if a.last().is(":") || a.blockFollows() {
		return a.missingKeyword()
	}
	if a.find(0, "=") < equals {
		return a.swap(0.6, equals, equals+1, "==").
			because("This '=' has no variable on its left. | To compare, write '=='.")
	}
	if steps := a.joinedName(0, equals); len(steps) > 0 {
		return steps
	}
	opener, isCall := a.partner[equals-1]
	isCall = isCall && a.before().is(")") && opener > 0 && a.valueStart(equals) == 0
	_, isFunction := a.arities[a.at(opener-1).text]
	isFunction = isFunction || a.at(opener-1).in(Builtins) && a.valueEnd(0) == equals
	right := recogniser{tokens: a.tokens, at: equals + 1}
	rightIsTarget := right.expressions() == target && !right.failed && right.at == end && a.at(equals+1).kind == name
	switch {
	case isCall && !isFunction && a.known[a.at(opener-1).text] && opener+2 < equals:
		return fix(0.92, "Use square brackets", replace(a.at(opener), "["), replace(a.before(), "]")).
			because("Round brackets make a call, which cannot be assigned to. | An item takes square ones.")
	case isCall && opener == 1 && equals == 4 && a.head().in("int float str") && a.at(2).kind == name && !rightIsTarget:
		converted := a.at(2).text + " = " + a.head().text + "(" + a.source(equals+1, end) + ")"
		return a.swap(0.88, 0, end, converted).
			because("The left of '=' must be a plain variable. | Convert the value on the right instead.")
	case rightIsTarget && a.here().is("=") && !isConstant(a.head()):
		return a.swap(0.88, 0, end, a.source(equals+1, end)+" = "+a.source(0, equals)).
			because("This assignment is back to front. | The variable goes on the left, and its value on the right.")
	}
	return hopeless(say("%s is not a variable, so it cannot be given a value.", a.source(0, equals)))
}
