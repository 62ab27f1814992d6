package slips

import (
	"slices"
	"strings"
)

// colons mends the mark that ends a block's first line.
func colons(a *attempt) []step {
	const why = "A line that opens a block must be marked at its end. | End it with ':'."
	t := a.here()
	isLast := a.stuck == len(a.tokens)-1
	isHeader := a.head().in(headerWords+" async") || a.head().is("match", "case") && a.blockFollows()
	switch {
	case a.head().is("match", "case") && isHeader && !a.last().is(":"):
		return a.insert(0.95, len(a.tokens), ":").because(why)
	case !isHeader && a.last().is(":") && a.blockFollows():
		return a.missingKeyword()
	case t.is(":") && isLast && a.inside[a.stuck] < 0 && (!isHeader || a.has(":") && a.find(0, ":") < a.stuck):
		return a.remove(0.94, a.stuck, a.stuck+1).because("This colon opens no block. | Remove it.")
	case t.is(";") && isLast && a.before().is(":"):
		return a.remove(0.96, a.stuck, a.stuck+1).because("Nothing belongs after this colon. | Remove the ';'.")
	case !isHeader || a.inside[a.stuck] >= 0 || a.find(0, ":") < a.stuck:
		return nil
	case a.atEnd() && a.before().is(".", ",") || t.is(";", ",") && isLast:
		return a.swap(0.96, len(a.tokens)-1, len(a.tokens), ":").because(why)
	case t.is(";") && a.next().is(":"):
		return a.remove(0.96, a.stuck, a.stuck+1).because("A ';' has no place before this colon. | Remove it.")
	case a.atEnd() && (a.before().endsValue() || a.before().in("else try except finally")):
		return a.insert(0.98, a.stuck, ":").because(why)
	case !a.has(":") && !a.blockFollows() && a.opensStatement(a.stuck):
		return a.insert(0.92, a.stuck, ":").
			because("Nothing marks where this line's block begins. | Put ':' before it.")
	}
	return nil
}

// missingKeyword mends a line that has a block under it, and no keyword.
func (a *attempt) missingKeyword() []step {
	word := "if"
	switch {
	case a.at(1).is("in") && !a.known[a.head().text]:
		word = "for"
	case a.at(1).is(":") && a.head().kind == name && a.blockFollows() && a.statements[a.index+1].head().is("def"):
		word = "class"
	case !a.has(strings.Fields(comparisons+" in")...) || a.head().kind == keyword || a.at(1).kind == name:
		return nil
	case a.sibling(-1).is("if", "elif") && a.sibling(1).is("elif", "else"):
		word = "elif"
	}
	confidence := 0.85
	if word == "if" && !a.sibling(1).is("elif", "else") {
		confidence = 0.55 // it may have been a loop
	}
	return fix(confidence, say("Insert %s before %s", word, a.head().text), before(a.head(), word+" ")).
		because(say("This line has a block under it, and no keyword to open it. | Start it with %s.", word))
}

// opensStatement reports whether the tokens from an index on are a statement that does something.
func (a *attempt) opensStatement(i int) bool {
	t := a.at(i)
	assigns := a.find(i, strings.Fields("= "+augmenters)...) < len(a.tokens)
	isCall := a.last().is(")") && a.valueEnd(i) == len(a.tokens)
	acts := t.in(statementWords) || t.in(headerWords) || t.kind == name && (assigns || isCall)
	return acts && isStatement(a.tokens[i:])
}

// calls puts brackets around the arguments of a function that has none.
func calls(a *attempt) []step {
	i := a.stuck - 1
	// In "print [1], x" or "print -x y" the failure comes later.
	if a.head().is("print") && !a.at(1).is("(", "=", ".") && a.stuck > 0 {
		i = 0
	}
	function := a.at(i)
	_, isOwn := a.arities[function.text]
	isBuiltin := function.in(Builtins+" raw_input") || isTypo(function.text, "print")
	isMethod := a.at(i-1).is(".") && function.in(commonMethods)
	if function.kind != name || !isOwn && !isBuiltin && !isMethod || a.head().is("def", "for") && i < 3 {
		return nil
	}
	why := say("%s is a function. | What it is given goes in brackets.", function.text)
	if a.at(i+1).is(":", ",", ".") && i == 0 {
		return a.remove(0.8, 1, 2).because(why)
	}
	if !a.at(i+1).startsValue() && a.at(i+1).kind != openLiteral || a.isAssigned(function.text) {
		return nil
	}
	if i == 0 && function.in(typeWords) {
		return nil
	}
	if slices.ContainsFunc(a.unpaired, func(u int) bool { return a.at(u).is(")") }) {
		return fix(0.96, "Insert '(' after "+quoted(function.text), a.gap(i+1, "(")).because(why)
	}
	end := a.valueEnd(i + 1)
	confidence := 0.85
	if i == 0 || a.at(i-1).is(":") || function.is("range", "input") && a.inside[i] < 0 {
		end = a.find(i+1, ":", ";")
		confidence = 0.97
	}
	if a.at(end-1).kind == openLiteral || end <= i+1 {
		return nil
	}
	closing := ")"
	if a.at(end-1).is(",") && function.is("print") {
		closing = ` end=" ")`
	}
	title := say("Put what follows %s in brackets", function.text)
	return fix(confidence, title, a.gap(i+1, "("), after(a.at(end-1), closing)).because(why)
}

// isAssigned reports whether some statement plainly gives a name a value, as beginners do to 'sum' and 'max'.
func (a *attempt) isAssigned(word string) bool {
	return slices.ContainsFunc(a.statements, func(s statement) bool {
		return len(s.tokens) > 2 && s.head().is(word) && s.tokens[1].is("=")
	})
}

// separators mends what is missing between two values, or stands between them in error.
func separators(a *attempt) []step {
	t, previous := a.here(), a.before()
	inBrackets := a.inside[a.stuck] >= 0
	const stray = "This %s has no place here. | Remove it."
	switch {
	case a.head().is("from") && t.kind == name && !a.has("import"):
		return a.insert(0.92, a.stuck, "import").because("A word is missing before this name. | Write 'import'.")
	case previous.endsValue() && (t.isAtom() || t.is("{") || t.kind == keyword && !inBrackets):
		return a.sideBySide()
	case t.is(",") && previous.is(",", "(", "[", "{"), t.is(".") && previous.is("."), t.is(";") && previous.is(";"):
		return a.remove(0.9, a.stuck, a.stuck+1).because(say(stray, t.text))
	case previous.is(".") && (t.is("(", "[") || a.atEnd() && a.at(a.stuck-2).closes()):
		return a.remove(0.9, a.stuck-1, a.stuck).because(say(stray, "."))
	case inBrackets && previous.is(".") && (t.kind == literal || t.kind == number && !a.touches(a.stuck)):
		return a.swap(0.85, a.stuck-1, a.stuck, ",").because("A dot cannot separate two values. | Use a comma.")
	case inBrackets && t.is(";", ":") && previous.endsValue() && a.next().startsValue() && len(a.unpaired) == 0:
		edit := between(previous.End, a.next().Start, ", ")
		return fix(0.85, say("Replace %s with ','", t.text), edit).
			because(say("%s cannot separate these values. | Use a comma.", t.text))
	case inBrackets && t.is(";", ":") && a.next().closes():
		return a.remove(0.85, a.stuck, a.stuck+1).because(say(stray, t.text))
	case a.at(a.inside[a.stuck]).is("{") && t.is(",") && previous.kind == literal && a.at(a.stuck-2).is(","):
		return a.swap(0.8, a.stuck, a.stuck+1, ":").because("This key has no value. | Write ':' between the two.")
	case a.head().is("if", "elif", "while") && t.is(",") && !inBrackets:
		return fix(0.6, "Replace ',' with 'and'", between(previous.End, a.next().Start, " and ")).
			because("A comma cannot join two conditions. | Write 'and' or 'or'.")
	case a.atEnd() && previous.in(arithmetic+" and or") && a.blockFollows() && !inBrackets:
		s := fix(0.92, `Continue the line with '\'`, after(previous, ` \`))
		s.final = true
		return s.because("A statement ends with its line, unless it says that it goes on. | Add a backslash.")
	case previous.is("+") && t.is(",") && a.next().startsValue():
		return a.remove(0.7, a.stuck-1, a.stuck).
			because("'+' and ',' cannot both stand between two values. | Keep one.")
	case previous.in(augmenters) && t.is("="):
		return a.remove(0.9, a.stuck, a.stuck+1).because(say(stray, t.text))
	case a.isMissingElse():
		return hopeless("An 'if' inside a value needs an 'else', to say what the value is otherwise.")
	case (previous.in(arithmetic) || previous.kind == keyword) && t.is(previous.text) && a.next().startsValue():
		return a.remove(0.8, a.stuck, a.stuck+1).because(say("%s has been typed twice. | Remove one.", t.text))
	case previous.in(arithmetic+" and or "+comparisons) && t.is("", ")", "]", ":") && a.at(a.stuck-2).endsValue():
		if previous.is("+") && t.is(")") && a.callee(a.stuck) == "print" {
			return fix(0.6, "Remove '+'", between(a.at(a.stuck-2).End, t.Start, "")).
				because("No value follows this '+'. | Add one, or remove the '+'.")
		}
		return hopeless(say("%s needs a value on each side, and none follows it.", previous.text))
	}
	return nil
}

// isMissingElse reports whether the statement fails at the end of "value if test".
func (a *attempt) isMissingElse() bool {
	mentions := func(word string) bool {
		return slices.ContainsFunc(a.tokens[min(1, a.stuck):a.stuck], func(t token) bool { return t.is(word) })
	}
	isWhole := a.before().endsValue() && a.here().is("", ")", "]", ",") && len(a.unpaired) == 0
	return isWhole && mentions("if") && !mentions("else") && !mentions("for") && !a.head().is("else")
}

// sideBySide mends two values with nothing between them.
func (a *attempt) sideBySide() (found []step) {
	t, previous := a.here(), a.before()
	opener := a.at(a.inside[a.stuck])
	callee := a.callee(a.stuck)
	hasText := t.kind == literal || previous.kind == literal
	const why = "Two values stand side by side here, with nothing to join or separate them. | "
	offer := func(confidence float64, mark, advice string) {
		found = append(found, a.insert(confidence, a.stuck, mark).because(why+advice)...)
	}
	switch {
	case callee != "" && previous.in("end sep key reverse file") && a.at(a.stuck-2).is(",") && !a.head().is("def"):
		return fix(0.96, "Insert '=' after "+quoted(previous.text), a.gap(a.stuck, "=")).
			because(say("Something is missing between %s and its value. | Write '='.", previous.text))
	case previous.is("f", "r") && t.kind == literal && !a.known[previous.text]:
		return fix(0.96, "Remove the space after "+quoted(previous.text), a.gap(a.stuck, "")).
			because("A string's prefix must touch its quote. | Remove the space.")
	case opener.text == "" && a.stuck == 1 && previous.kind == name && !a.has("=") && !previous.in(Builtins):
		if _, isFunction := a.arities[previous.text]; !isFunction && a.isKnown(1) && a.isUsedElsewhere(previous.text) {
			offer(0.9, "=", "To give a variable a value, write '='.")
		}
	case opener.text == "" && a.stuck > 1 && a.opensStatement(a.stuck) && isStatement(a.tokens[:a.stuck]):
		confidence := 0.93
		if !a.has("=") || a.find(a.stuck, "=") < len(a.tokens) || t.is("print") || t.kind == keyword {
			return fix(confidence, "Start a new line at "+quoted(t.text), a.gap(a.stuck, a.newline())).
				because("Two statements stand on this line. | Give each its own.")
		}
		offer(0.6, "+", "Put an operator between them.")
	case t.kind == keyword:
	case a.head().is("def", "import", "from", "global") || t.kind == name && a.next().is("=") && callee != "":
		offer(0.93, ",", "Put a comma between them.")
	case !a.isKnown(a.stuck) || !a.isKnown(a.stuck-1):
	case opener.is("{") && a.at(a.valueStart(a.stuck)-1).is("{", ",") && strings.Contains(a.code, ":"):
		offer(0.92, ":", "A key is followed by ':'.")
	case a.touches(a.stuck) && previous.is(")") && !hasText,
		previous.kind == number && t.kind == name && opener.text == "":
		offer(0.85, "*", "To multiply, write '*'.")
	case hasText && a.joinsText():
		offer(0.9, "+", "Join them with '+'.")
	case opener.text != "" && (callee != "" || !opener.is("(") || !a.isTest(a.stuck)):
		offer(a.commaConfidence(), ",", "Put a comma between them.")
	case a.isTest(a.stuck) && !a.has(strings.Fields(comparisons)...):
		offer(0.55, "==", "Put a comparison between them.")
	case a.isTest(a.stuck) && a.at(a.valueEnd(a.stuck)).in(comparisons):
		offer(0.55, "and", "Join two conditions with 'and' or 'or'.")
	case opener.text == "" && a.stuck < a.find(0, "=") && a.has("="):
		offer(0.7, ",", "Put a comma between them.")
	default:
		return hopeless(why + "An operator or a comma is missing.")
	}
	return found
}

func (a *attempt) isUsedElsewhere(word string) bool {
	for i, s := range a.statements {
		if i != a.index && s.mentions(word) {
			return true
		}
	}
	return false
}

// joinsText reports whether a string and its neighbour were meant to be added, and not to be two arguments.
func (a *attempt) joinsText() bool {
	opener := a.inside[a.stuck]
	callee := a.callee(a.stuck)
	if opener < 0 {
		return !a.isTest(a.stuck)
	}
	if a.here().kind == number || a.before().kind == number || !a.at(opener).is("(") {
		return false
	}
	if oneOf(callee, "input write append") {
		return true
	}
	// The neighbouring values show which way the author joins them.
	end := a.valueEnd(a.stuck)
	addsText := a.at(end).is("+") && (a.here().kind == literal || a.at(end+1).kind == literal)
	return addsText || a.at(a.valueStart(a.stuck)-1).is("+")
}

// commaConfidence is lower where the brackets hold one value, or may hold either one or two.
func (a *attempt) commaConfidence() float64 {
	opener := a.inside[a.stuck]
	callee := a.callee(a.stuck)
	_, most := a.arity(callee)
	switch {
	case len(split(a.tokens, a.pairing, opener)) >= most:
		return 0
	case a.at(opener).is("[") && a.at(opener-1).endsValue():
		return 0.3
	case len(a.unpaired) > 0 && a.here().first:
		return 0.5
	case callee == "print" || a.at(opener).is("(") && callee == "":
		return 0.8
	}
	return 0.93
}

// looksLikeProse reports whether the statement fails among words that the program does not define.
func (a *attempt) looksLikeProse() bool { return !a.isKnown(a.stuck-1) && !a.isKnown(a.stuck+1) }

// prose mends words that were meant as text, or as a comment.
func prose(a *attempt) []step {
	isText := func(t token) bool { return t.kind == literal || t.kind == openLiteral }
	for i, t := range a.tokens {
		if !t.is("print", "input") || !a.at(i+1).is("(") || a.stuck <= i+1 {
			continue
		}
		if steps := a.quoteArgument(i + 1); len(steps) > 0 {
			return steps
		}
	}
	assignsWords := a.at(1).is("=") && a.stuck == 3 && a.here().kind == name
	if assignsWords && a.countUnknown(2, len(a.tokens)) > 1 {
		if !slices.ContainsFunc(a.tokens, isText) && !strings.ContainsAny(a.code, "()[]+*/") {
			return a.enquote(0.75, 2, len(a.tokens))
		}
	}
	words := 0
	for a.at(words).kind == name || a.at(words).kind == keyword {
		words++
	}
	if words >= 3 && a.countUnknown(0, words) >= 2 && !a.has("=") && !a.blockFollows() {
		return fix(0.75, "Make the line a comment", before(a.head(), "# ")).
			because("This line reads like a note, and Python takes it for code. | A comment starts with '#'.")
	}
	return nil
}

// quoteArgument puts quotes around the first argument of a call, if it is made of bare words or marks.
func (a *attempt) quoteArgument(opener int) []step {
	closer, closed := a.partner[opener]
	if !closed || closer < a.stuck {
		return nil
	}
	start, end := opener+1, closer
	for i := closer - 1; i > start; i-- {
		isCode := a.at(i+1).kind == name && a.known[a.at(i+1).text] && a.at(i+2).is(",", ")") || a.at(i+2).is("=")
		if a.at(i).is(",") && a.inside[i] == opener && isCode {
			end = i
		}
	}
	if end < a.stuck || strings.ContainsAny(a.source(start, end), `"'`) {
		return nil
	}
	unknown := a.countUnknown(start, end)
	values := 0
	for _, t := range a.tokens[start:end] {
		if t.isAtom() {
			values++
		}
	}
	switch {
	case values == 0 && end > start && !a.at(start).is(","):
		return a.enquote(0.92, start, end)
	case unknown > 0 && 2*unknown >= values && !a.isKnown(start), unknown > 0 && a.at(start).is(`\`):
		return a.enquote(0.9, start, end)
	}
	return nil
}

func (a *attempt) countUnknown(from, to int) (n int) {
	for i := from; i < to; i++ {
		if a.at(i).kind == name && !a.known[a.at(i).text] && (!a.at(i-1).is(".") || !a.touches(i)) {
			n++
		}
	}
	return n
}

func (a *attempt) enquote(confidence float64, from, to int) []step {
	closing := after(a.at(to-1), `"`)
	if a.at(to).is(")") {
		closing = before(a.at(to), `"`) // the space at the end of a prompt is part of it
	}
	return fix(confidence, say("Put %s in quotes", a.source(from, to)), before(a.at(from), `"`), closing).
		because("This was meant as text, and Python takes it for code. | Text goes in quotes.")
}
