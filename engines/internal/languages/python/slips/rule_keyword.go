package slips

import (
	"strings"
)

// foreignKeywords maps a word that opens a statement in another language to Python's.
var foreignKeywords = map[string]string{
	"elseif": "elif", "elsif": "elif", "elf": "elif", "function": "def", "func": "def", "fun": "def", "fn": "def",
	"define": "def", "procedure": "def", "catch": "except", "expect": "except", "foreach": "for", "throw": "raise",
	"otherwise": "else", "include": "import", "using": "import",
}

// openingKeywords are those that can open a statement, commonest first.
const openingKeywords = `if for while def else elif return import from class try except finally with global raise
	assert`

// keywordSlips mends the first word of a statement, where that is nearly a keyword.
func keywordSlips(a *attempt) (found []step) {
	head := a.head()
	if a.head().is("from") && a.stuck > 1 && isTypo(a.here().text, "import") {
		return a.swap(0.95, a.stuck, a.stuck+1, "import").
			because(say("%s is misspelt. | It is 'import'.", a.here().text))
	}
	if head.kind != name || a.at(1).is("=", ".") {
		return nil
	}
	lower := strings.ToLower(head.text)
	if right := foreignKeywords[lower]; right != "" {
		return a.swap(0.96, 0, 1, right).because(say("Python has no keyword %s. | Its word is %s.", head.text, right))
	}
	if oneOf(lower, keywords) {
		return a.swap(0.97, 0, 1, lower).
			because(say("Capitals matter in Python, so %s is not a keyword. | Write %s.", head.text, lower))
	}
	if oneOf(lower, "switch do repeat until unless") && !a.known[head.text] {
		return hopeless(say("Python has no %s statement. | It has 'if' and 'elif', 'for' and 'while'.", head.text))
	}
	for word := range strings.FieldsSeq(openingKeywords) {
		// Only a line with a block can have had a header's keyword.
		fits := oneOf(word, headerWords) == (a.blockFollows() || a.last().is(":"))
		rest, runsOn := strings.CutPrefix(head.text, word)
		restFits := a.known[rest] || rest != "" && (oneOf(word, "def class for import") || rest[0] <= '9')
		switch {
		case !fits:
		case isTypo(head.text, word) && !a.known[head.text] && a.mayOpenWith(word):
			why := say("%s is not a keyword, though it is nearly one. | Write %s.", head.text, word)
			found = append(found, a.swap(0.94, 0, 1, word).because(why)...)
		case runsOn && restFits && !a.known[head.text]:
			why := say("Two words have run together in %s. | Put a space after %s.", head.text, word)
			found = append(found, a.swap(0.92, 0, 1, word+" "+rest).because(why)...)
		}
	}
	return found
}

// mayOpenWith tells apart the keywords that one misspelling is near to, by what follows it.
func (a *attempt) mayOpenWith(word string) bool {
	bare := a.at(1).is(":", "")
	if oneOf(word, "else try finally") {
		return bare
	}
	return !bare || word == "except"
}

// headers mends the lines that open a branch, and the statements that start with a keyword.
func headers(a *attempt) []step {
	head, t := a.head(), a.here()
	colon := a.find(1, ":", "{")
	switch {
	case head.is("else") && strings.EqualFold(a.at(1).text, "if"):
		return a.swap(0.98, 0, 2, "elif").because("Python does not write 'else if' as two words. | Its word is 'elif'.")
	case head.is("else") && a.at(1).is("(") && a.at(2).is(")"):
		return a.remove(0.95, 1, 3).because("Nothing comes between 'else' and its colon. | Remove the brackets.")
	case head.is("else") && a.stuck == 1 && (t.startsValue() || t.is("not")) && (a.blockFollows() || a.has(":")):
		return a.elseWithCondition(colon)
	case head.is("elif") && colon == 1 && len(a.tokens) <= 2 && !a.sibling(1).is("elif", "else"):
		return a.swap(0.92, 0, 1, "else").because("This 'elif' has no condition. | For all other cases, write 'else'.")
	case head.is("if", "elif", "while") && colon == 1 && len(a.tokens) <= 2:
		return hopeless(say("This %s has no condition to test.", head.text))
	case head.in("if elif while for def class") && colon == 1 && t.is(":"):
		return a.remove(0.93, 1, 2).because("This colon comes too early. | It belongs at the end of the line.")
	case head.is("elif") && t.is("if") && a.stuck == 1:
		return a.remove(0.95, 1, 2).because("'elif' has the 'if' in it already. | Remove the second one.")
	case head.in(headerWords) && t.in("then do Then THEN") && a.stuck >= len(a.tokens)-2:
		return a.remove(0.96, a.stuck, a.stuck+1).
			because(say("Python has no %s. | The line just ends with ':'.", t.text))
	case head.is("except") && t.is(",") && !strings.HasSuffix(a.next().text, "Error"):
		return fix(0.93, "Replace ',' with 'as'", between(t.Start, a.next().Start, " as ")).
			because("This is how Python 2 named an exception. | Python 3 writes 'as'.")
	case head.is("except") && t.is(","):
		return fix(0.93, "Put the exceptions in brackets", before(a.at(1), "("), after(a.at(colon-1), ")")).
			because("An 'except' takes one value. | Several exceptions go in brackets.")
	case head.is("except", "with") && t.kind == name && a.stuck == colon-1:
		return a.insert(0.85, a.stuck, "as").because("A word is missing before this name. | Write 'as' in front of it.")
	case head.is("import") && t.is("from") && a.stuck < len(a.tokens)-1:
		right := "from " + a.source(a.stuck+1, len(a.tokens)) + " import " + a.source(1, a.stuck)
		return a.swap(0.96, 0, len(a.tokens), right).
			because("The parts of this import are in the wrong order. | 'from' comes first.")
	case head.is("import") && a.at(1).is("*") && a.at(2).is("from"):
		return a.swap(0.96, 0, len(a.tokens), "from "+a.source(3, len(a.tokens))+" import *").
			because("The parts of this import are in the wrong order. | 'from' comes first.")
	case head.is("import") && t.is("import"):
		return a.swap(0.9, 0, 1, "from").because("This line has 'import' twice. | The first should be 'from'.")
	case head.is("return") && t.is("=") && a.stuck == 1:
		return a.remove(0.9, 1, 2).because("'return' is not a variable. | The value follows it directly.")
	case head.is("return", "global") && t.is("=") && a.stuck == 2 && head.is("global"):
		return fix(0.95, "Assign on a line of its own", after(a.at(1), a.newline()+a.at(1).text)).
			because("'global' only names a variable, and cannot give it a value. | Assign to it on the next line.")
	case head.is("break", "continue", "pass") && a.source(1, len(a.tokens)) == "()":
		return a.remove(0.96, 1, 3).because(say("%s is not a function. | Remove the brackets.", head.text))
	case a.before().is("new") && t.kind == name && a.next().is("("):
		return a.remove(0.96, a.stuck-1, a.stuck).because("Python has no 'new'. | Calling the class makes the object.")
	}
	return nil
}

func (a *attempt) elseWithCondition(colon int) []step {
	const why = "'else' takes every case that is left, so it cannot have a condition. | "
	asElif := a.swap(0.95, 0, 1, "elif").because(why + "To test one, write 'elif'.")
	if a.sibling(1).is("elif", "else") {
		return asElif
	}
	dropped := fix(0.3, "Remove the condition after 'else'", between(a.head().End, a.at(colon-1).End, "")).
		because(why + "Remove it.")
	asElif[0].Confidence = 0.65
	if a.isComplement(colon) {
		dropped[0].Confidence = 0.7
		asElif[0].Confidence = 0.28
	}
	return append(asElif, dropped...)
}

var opposites = map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}

// isComplement reports whether an else's condition is just the opposite of that of the branch above it.
func (a *attempt) isComplement(colon int) bool {
	above := a.sibling(-1)
	if above.text == "" {
		return false
	}
	var want []string
	for _, t := range lex(a.text[above.End:lineEnd(a.text, above.End)]) {
		if opposite := opposites[t.text]; opposite != "" {
			t.text = opposite
		}
		want = append(want, t.text)
	}
	condition := strings.Join(strings.Fields(a.source(1, colon)), "")
	return strings.Join(want, "") == condition+":" && !a.has("and", "or")
}

// definitions mends the first line of a function or a class.
func definitions(a *attempt) []step {
	const needsBrackets = "A function's name must be followed by brackets, which hold its parameters. | Add them."
	head, t := a.head(), a.here()
	colon := a.find(1, ":")
	switch {
	case head.kind == name && a.at(1).is("(") && a.blockFollows() && a.partner[1] >= len(a.tokens)-2:
		isKeyword := oneOf(strings.ToLower(head.text), keywords+" switch") || isTypo(head.text, "while")
		if isKeyword || head.in(Builtins) || strings.HasPrefix(head.text, "def") || foreignKeywords[head.text] != "" {
			return nil
		}
		return fix(0.94, "Insert 'def' before "+quoted(head.text), before(head, "def ")).
			because("This line defines a function, and lacks the keyword for that. | Start it with 'def'.")
	case head.is("class") && t.is("extends") && a.next().kind == name:
		return fix(0.96, "Put the base class in brackets",
			between(a.before().End, a.next().Start, "("), after(a.next(), ")")).
			because("Python has no 'extends'. | The base class goes in brackets.")
	case head.is("def") && a.at(1).is("class"):
		return a.remove(0.93, 0, 1).because("A class is not defined with 'def'. | 'class' alone does that.")
	case !head.is("def"):
		return nil
	case a.stuck == 2 && t.is(":", ""):
		parameters := "()"
		if a.blockFollows() && a.statements[a.index+1].mentions("self") {
			parameters = "(self)"
		}
		return fix(0.95, say("Insert %s after %s", parameters, a.at(1).text), after(a.at(1), parameters)).
			because(needsBrackets)
	case a.stuck == 2 && t.is("=") && a.next().is("("):
		return fix(0.93, "Remove '='", between(a.before().End, a.next().Start, "")).
			because("A definition has no '='. | The brackets follow the name directly.")
	case a.stuck == 2 && len(a.unpaired) == 1 && a.at(a.unpaired[0]).is(")"):
		return fix(0.95, "Insert '(' after "+quoted(a.at(1).text), a.gap(2, "(")).because(needsBrackets)
	case a.stuck == 2 && t.kind == name && !strings.Contains(a.code, "("):
		return fix(0.93, "Put the parameters in brackets", a.gap(2, "("), after(a.at(colon-1), ")")).
			because(needsBrackets)
	case a.stuck == 2 && t.is("[", "{") && a.partner[2] > 0:
		return fix(0.93, "Use round brackets", replace(t, "("), replace(a.at(a.partner[2]), ")")).because(needsBrackets)
	case a.inside[a.stuck] == 2 && a.before().is("(", ",") && (t.kind == literal || t.kind == number):
		return hopeless("A definition names its parameters. Their values are given where the function is called.")
	}
	return nil
}
