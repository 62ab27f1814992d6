package slips

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// This file mends what comes from outside Python: a shell, a web page or another language.

var shellCommand = regexp.MustCompile(`^[$!]? ?(?:pip3? install|python3? +\S|py +-)`)

func pasted(a *attempt) []step {
	for _, prompt := range []string{">>>", "..."} {
		if !strings.HasPrefix(a.code, prompt) {
			continue
		}
		end := len(a.code) - len(strings.TrimPrefix(a.code[len(prompt):], " "))
		s := fix(0.97, "Remove the prompts", between(0, end, ""))
		s.echo = prompt
		if prompt == ">>>" && strings.LastIndex(a.text, "\n... ") > strings.LastIndex(a.text, prompt) {
			s.echo = "\n... "
		}
		return s.because(say("%s is the prompt of Python's shell, and no part of a program. | Remove it.", prompt))
	}
	switch {
	case strings.HasPrefix(a.code, "```"):
		s := fix(0.97, "Remove the lines of backticks", between(0, len(a.code), ""))
		s.echo = "```"
		return s.because("This line marks code on a web page, and is no part of the program. | Remove it.")
	case shellCommand.MatchString(a.code):
		return hopeless("This is a command for the terminal, and not a line of Python.")
	}
	return nil
}

func comments(a *attempt) []step {
	const why = "This is how another language writes a comment. | In Python a comment starts with '#'."
	t := a.here()
	switch {
	case t.kind == foreignComment && strings.HasPrefix(t.text, "//"):
		return fix(0.98, "Replace '//' with '#'", between(t.Start, t.Start+2, "#")).because(why)
	case t.kind == foreignComment && a.stuck == len(a.tokens)-1:
		lines := strings.Split(strings.TrimRight(t.text[2:len(t.text)-2], " \t\r\n"), "\n")
		for i, line := range lines[1:] {
			lines[i+1] = a.statements[a.index].indent + "# " + strings.TrimLeft(line, " \t*")
		}
		return fix(0.97, "Write the comment with '#'", replace(t, "#"+strings.Join(lines, "\n"))).because(why)
	}
	// After code, "//" divides by the first word, and the statement fails a little further on.
	for i := min(a.stuck, len(a.tokens)-1); i > 0; i-- {
		if !a.at(i).is("//") || a.inside[i] >= 0 {
			continue
		}
		wordsFollow := a.at(i+1).kind == name && (a.at(i+2).kind == name || a.at(i+2).kind == keyword && a.stuck == i+2)
		cannotDivide := i == a.stuck || i+1 == a.stuck && !a.at(i+1).opens() && !a.atEnd()
		if wordsFollow || cannotDivide || !a.isKnown(i+1) {
			return a.swap(0.95, i, i+1, "#").because(why)
		}
	}
	return nil
}

func braces(a *attempt) []step {
	const why = "Python has no braces around a block. | A ':' opens it, and its lines are indented."
	end := len(a.tokens) - 1
	s := fix(0.95, "Write the blocks without braces")
	s.echo = "}"
	switch {
	case a.head().is("}") && a.at(1).is(";", ""), a.code == "{":
		s.Edits = append(s.Edits, between(0, len(a.code), ""))
		if !strings.Contains(a.text[:a.statements[a.index].End], "{") {
			s.Title = "Remove '}'"
			return s.because("This '}' closes nothing. In Python a block ends where its indentation does. | Remove it.")
		}
	case a.head().is("}"):
		s.Edits = append(s.Edits, a.drop(0, 1))
	case a.here().is("{") && a.stuck == end && a.head().in(headerWords):
		s.Edits = append(s.Edits, between(a.before().End, a.here().End, ":"))
	case a.last().is("{") && a.at(end-1).is(":") && a.atEnd():
		s.Edits = append(s.Edits, a.drop(end, end+1))
	case a.here().is("{") && a.partner[a.stuck] == end && a.head().in(headerWords) && a.stuck+1 < end:
		s.Edits = append(s.Edits, between(a.before().End, a.next().Start, ": "), a.drop(end, end+1))
	default:
		return nil
	}
	return s.because(why)
}

const typeWords = "int float double long short char bool boolean string String str list void var let const auto " +
	"final public private static unsigned Dim"

// declarations removes the type or keyword with which another language declares a variable or a function.
func declarations(a *attempt) []step {
	start := 0
	if a.head().is("def") && a.inside[a.stuck] >= 0 {
		start = a.stuck - 1
	}
	end := start
	for a.at(end).in(typeWords) && (a.at(end+1).kind == name || a.at(end+1).is("[") && a.at(end+2).is("]")) {
		end++
		if a.at(end).is("[") {
			end += 2
		}
	}
	if end == start || a.at(end).kind != name {
		return nil
	}
	switch follows := a.at(end + 1); {
	case start > 0:
		return a.remove(0.95, start, end).
			because("A parameter has no type in front of it in Python. | Write only its name.")
	case follows.is("="), follows.is(",") && a.has("="):
		const why = "Python has no declarations: a variable is made by giving it a value. | Leave out %s."
		return a.remove(0.96, 0, end).because(say(why, a.source(0, end)))
	case follows.is("(") && (a.blockFollows() || a.last().is("{", ":")):
		return a.swap(0.95, 0, end, "def").
			because("A function has no type in front of it in Python. | Its definition starts with 'def'.")
	case follows.is(";", "", ","):
		return hopeless("Python has no declarations: a variable is made when it is first given a value.")
	}
	return nil
}

var (
	countingLoop = regexp.MustCompile(
		`^for *\(? *(?:int |let |var )?(\w+) *= *([^;]+?) *; *(\w+) *([<>]=?) *([^;]+?) *; *([^;:{]+?) *\)? *([:{]|$)`)
	loopStep  = regexp.MustCompile(`^(?:\w+(\+\+|--)|(\+\+|--)\w+|\w+ *([-+])= *(\w+)|\w+ *= *\w+ *([-+]) *(\w+))$`)
	basicLoop = regexp.MustCompile(`(?i)^for +(\w+) *(?:=| in | from ) *(\w+)(?: +to +|\.\.)(\w+)`)
)

// loops mends the head of a for loop.
func loops(a *attempt) []step {
	const why = "This is how another language counts in a loop. | In Python the loop goes over a 'range'."
	rewrite := func(confidence float64, end int, counter, arguments string) []step {
		loop := fmt.Sprintf("for %s in range(%s)", counter, arguments)
		return fix(confidence, "Write the loop as "+quoted(loop), between(0, end, loop)).because(why)
	}
	if m := countingLoop.FindStringSubmatch(a.code); m != nil && m[1] == m[3] && loopStep.MatchString(m[6]) {
		return rewrite(0.95, len(strings.TrimRight(m[0], " :{")), m[1], rangeOf(m[2], m[4], m[5], m[6]))
	}
	if m := basicLoop.FindStringSubmatch(a.code); m != nil {
		return rewrite(0.85, len(m[0]), m[1], rangeOf(m[2], "<=", m[3], "i++"))
	}
	if !a.head().is("for") {
		return nil
	}
	const needsIn = "This 'for' does not have the form that Python expects. | It is 'for NAME in VALUES:'."
	switch t := a.here(); {
	case a.at(1).is("(") && !a.has("in") && a.partner[1] >= len(a.tokens)-2:
		closer := a.at(a.partner[1])
		return fix(0.96, "Remove the brackets after 'for'",
			between(a.head().End, a.at(2).Start, " "), replace(closer, "")).
			because("What follows 'for' does not go in brackets. | Remove them.")
	case a.at(1).in("each every int var let") && a.stuck == 2 && a.next().is("in"):
		return a.remove(0.96, 1, 2).because(needsIn)
	case a.stuck == 1 && t.is("in"), a.at(1).is("range") && !a.has("in"):
		return a.nameTheCounter()
	case a.has("in") && t.kind == name && a.next().is("in"):
		return a.insert(0.6, a.stuck, ",").because("The names after 'for' need something between them. | Use a comma.")
	case a.has("in"):
		return nil
	case a.next().startsValue() && (t.in("of on is from = : IN In") || isTypo(t.text, "in") && a.next().kind == name):
		return a.swap(0.93, a.stuck, a.stuck+1, "in").because(needsIn)
	case t.kind == name && strings.HasPrefix(t.text, "in") && a.known[t.text[2:]]:
		return a.swap(0.95, a.stuck, a.stuck+1, "in "+t.text[2:]).because(needsIn)
	case t.startsValue() && a.before().kind == name:
		return a.insert(0.94, a.stuck, "in").because(needsIn)
	case a.at(2).is("[") && !a.touches(2):
		return a.insert(0.94, 2, "in").because(needsIn)
	}
	return nil
}

// nameTheCounter gives a loop the variable that it lacks: the one that its body uses and nothing defines.
func (a *attempt) nameTheCounter() []step {
	counter := "i"
	if a.blockFollows() {
		body := a.attempt(a.index, a.text[a.statements[a.index+1].Start:a.statements[a.index+1].End])
		for i, t := range body.tokens {
			if !body.isKnown(i) && !body.at(i+1).is("=") {
				counter = t.text
			}
		}
	}
	if !a.at(1).is("in") {
		counter += " in"
	}
	return a.insert(0.8, 1, counter).because("This loop has no variable to hold each value. | Name one after 'for'.")
}

// rangeOf returns the arguments of the range that counts as a loop of C's does.
func rangeOf(start, comparison, bound, update string) string {
	m := loopStep.FindStringSubmatch(update)
	sign := (m[1] + m[2] + m[3] + m[5])[:1]
	stride := strings.TrimPrefix(sign, "+") + m[4] + m[6]
	if m[4]+m[6] == "" {
		stride += "1"
	}
	if object, ok := strings.CutSuffix(strings.TrimSuffix(bound, "()"), ".length"); ok {
		bound = "len(" + object + ")"
	}
	if strings.HasSuffix(comparison, "=") {
		n, err := strconv.Atoi(bound)
		beyond := map[string]int{"+": 1, "-": -1}[sign]
		bound += " " + sign + " 1"
		if err == nil {
			bound = strconv.Itoa(n + beyond)
		}
	}
	switch {
	case stride != "1":
		return start + ", " + bound + ", " + stride
	case start != "0":
		return start + ", " + bound
	}
	return bound
}
