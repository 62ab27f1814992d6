package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// arrowOf returns the arrows that the stream at a token takes, or "" if it is no stream or takes both.
func arrowOf(p *problem, token int) string {
	kind := bare(p.Visible[p.Text(token)].Written)
	switch {
	case p.IsMember(token):
	case p.IsOneOf(token, "cout", "cerr", "clog"), kind == "ostream", kind == "ofstream", kind == "ostringstream":
		return "<<"
	case p.Text(token) == "cin", kind == "istream", kind == "ifstream", kind == "istringstream":
		return ">>"
	}
	return ""
}

// streamBefore returns the stream that starts the reading or printing in which the error stands, or -1.
func streamBefore(p *problem) int {
	start := statementAround(p, p.Token).first
	for i := min(p.Token+2, len(p.File.Tokens)-1); i >= start; i-- {
		first := i
		if isQualified(p, i) {
			first -= 2
		}
		begins := first == start || p.IsOneOf(first-1, "(", "return") && !p.IsOneOf(i+1, ",", ")")
		if arrowOf(p, i) != "" && begins && first <= p.Token && p.Text(i+1) != "." {
			return i
		}
	}
	return -1
}

// chain is the reading of one statement that reads or prints, with the slips that it has met.
type chain struct {
	*problem
	stream int
	arrow  string

	edits               analysis.Edits
	title, hint, advice string // of the first slip
	confidence          float64
}

func (c *chain) mend(edits analysis.Edits, confidence float64, title, hint, advice string) {
	if c.edits == nil {
		c.title, c.hint, c.advice, c.confidence = title, hint, advice, confidence
	}
	c.confidence = min(c.confidence, confidence)
	c.edits = append(c.edits, edits...)
}

// chains mends all the arrows of a statement that reads or prints: those that are turned, halved, missing or spare.
func chains(p *problem) suggestions {
	stream := streamBefore(p)
	if stream < 0 {
		return nil
	}
	c := &chain{problem: p, stream: stream, arrow: arrowOf(p, stream)}
	if found := c.wrongStream(); found != nil {
		return found
	}
	if p.Text(stream+1) == "(" && p.Text(closer(p, stream+1)+1) == ";" {
		return c.called()
	}
	previous := run{stream, stream}
	for !previous.empty() {
		previous = c.step(previous)
	}
	if c.edits == nil {
		return nil
	}
	return offer(c.edits, c.title, c.confidence, c.hint, c.advice)
}

// howToJoin says what stands between the stream and each of its values.
func (c *chain) howToJoin() string {
	verb := map[string]string{"<<": "prints", ">>": "reads"}[c.arrow]
	return fmt.Sprintf("'%s' takes a '%s' before each thing that it %s.", c.Text(c.stream), c.arrow, verb)
}

// wrongStream mends a 'cin' that is given a message to print.
func (c *chain) wrongStream() suggestions {
	if c.Text(c.stream) != "cin" || !c.IsKind(c.stream+2, syntax.String) {
		return nil
	}
	const hint = "'cin' only reads into variables, and cannot print a message."
	if c.Text(c.stream+1) == "<<" && c.Find(c.stream, ">>") > c.Find(c.stream, ";") {
		return swap(c.problem, run{c.stream, c.stream}, "cout", probable, hint, "'cout' prints.")
	}
	if c.Text(c.stream+1) != ">>" || c.Text(c.stream+3) != ">>" {
		return nil
	}
	prefix := map[bool]string{true: "std::"}[isQualified(c.problem, c.stream)]
	edits := append(replace(c.problem, c.stream, c.stream+1, "cout <<"),
		after(c.problem, c.stream+2, "; "+prefix+"cin")...)
	return offer(edits, "Print the message with 'cout', and then read", probable, hint, "'cout' prints it.")
}

// called mends a stream that is called like a function.
func (c *chain) called() suggestions {
	text := ""
	for _, argument := range argumentsOf(c.problem, c.stream+1) {
		text += " " + c.arrow + " " + code(c.problem, argument)
	}
	if text == "" {
		return nil
	}
	hint := fmt.Sprintf("'%s' is not a function, so parentheses do not follow it.", c.Text(c.stream))
	whole := run{c.stream, closer(c.problem, c.stream+1)}
	return swap(c.problem, whole, c.Text(c.stream)+text, usual, hint, c.howToJoin())
}

// isText reports whether an operand can only be something that is printed.
func (c *chain) isText(r run) bool {
	return !r.empty() && (c.IsKind(r.first, syntax.String) || c.Text(r.last) == "endl" || r.first == c.stream)
}

// step reads what follows one operand, and returns the next. That is empty at the statement's end.
func (c *chain) step(previous run) run {
	p := c.problem
	at := previous.last + 1
	if startsOperand(p, at) || p.Text(at) == "(" {
		return c.adjacent(previous, operandFrom(p, at))
	}
	mark := run{at, at}
	if p.IsOneOf(at, "<", ">", "<<", ">>") && p.IsOneOf(at+1, "<", ">", "<<", ">>") {
		mark.last++
	}
	next := operandFrom(p, mark.last+1)
	written := code(p, mark)
	atEdge := c.isText(previous) || c.isText(next) || c.arrow == ">>"
	replaceMark := func(confidence float64, hint string) {
		c.mend(replace(p, mark.first, mark.last, c.arrow), confidence, "Replace '"+written+"' with '"+c.arrow+"'", hint,
			c.howToJoin())
	}
	switch isArrow := strings.Trim(written, "<> ") == "" && written != ""; {
	case isArrow && p.Text(mark.last+1) == ";":
		c.mend(dropLast(p, mark.first, mark.last), probable, "Remove the last '"+written+"'",
			"Nothing follows these arrows.", "")
	case next.empty() || p.IsOneOf(at, ")", ";", "{", "}", "]", ""):
		return run{at, at - 1}
	case c.arrow == ">>" && isArrow && p.Text(next.last) == "endl":
		c.mend(dropLast(p, at, next.last), certain, "Remove '"+code(p, run{at, next.last})+"'",
			"'endl' ends a line that is printed, and has no part in reading.", "")
	case written == c.arrow && p.Text(next.last-2)+p.Text(next.last-1)+p.Text(next.last) == "endl()":
		c.mend(replace(p, next.last-1, next.last, ""), certain, "Remove the '()' after 'endl'",
			"'endl' is printed, and not called.", "")
	case written == "<<" && c.arrow == "<<" && p.Text(next.last) == "end" && !p.IsMember(next.last) &&
		!p.IsDeclared("end"):
		c.mend(replace(p, next.last, next.last, "endl"), certain, "Replace 'end' with 'endl'",
			"'end' is not what ends a line.", "That is 'endl'.")
	case written == c.arrow:
		return c.value(next)
	case written == "<<" || written == ">>":
		replaceMark(certain, fmt.Sprintf("These arrows point the wrong way for '%s'.", p.Text(c.stream)))
	case isArrow && (atEdge || !mark.single()), written == "=" && previous.first == c.stream:
		replaceMark(usual, fmt.Sprintf("'%s' is not the operator that '%s' takes.", written, p.Text(c.stream)))
	case written == "," && p.Opener(at, "(", ")") < 0:
		replaceMark(usual, fmt.Sprintf("A comma does not separate the things that '%s' is given.", p.Text(c.stream)))
		if p.File.Tokens[at].Start == p.File.Tokens[at-1].End && p.File.Tokens[at].End < p.File.Tokens[at+1].Start {
			c.edits[len(c.edits)-1].Text = " " + c.arrow
		}
	case written == "+" && c.joinsBadly(previous, next):
		replaceMark(usual, "'+' cannot join these two values.")
	}
	return next
}

// joinsBadly reports whether a '+' between two things that are printed cannot be meant as a sum or a join.
func (c *chain) joinsBadly(left, right run) bool {
	a, b := typeOf(c.problem, left), typeOf(c.problem, right)
	joinsString := a == "string" && (isTextType(b) || b == "char") || b == "string" && (isTextType(a) || a == "char")
	hasText := isTextType(a) || isTextType(b) || c.Text(right.last) == "endl"
	return c.Is(operandTypes, notCalled) && hasText && (!joinsString || c.edits != nil)
}

// adjacent mends two operands that have nothing between them.
func (c *chain) adjacent(previous, next run) run {
	p := c.problem
	touches := p.File.Tokens[previous.last].End == p.File.Tokens[next.first].Start
	isNewStatement := !sameLine(p, previous.last, next.first) && !c.isText(next)
	if next.empty() || isNewStatement || touches && p.IsKind(previous.last, syntax.Number) ||
		arrowOf(p, next.last) != "" {
		return run{next.first, next.first - 1}
	}
	words := c.strangers(next.first)
	quotes := p.IsKind(previous.last, syntax.String) && p.IsKind(words.last+1, syntax.String)
	if !words.empty() && quotes && touches {
		edits := append(propose.Insert(p.File.Tokens[previous.last].End-1, `\`), before(p, words.last+1, `\`)...)
		c.mend(edits, probable, `Write \" for the quotes inside the string`,
			"A double quote ends the string that it stands in.", `To print one, write \".`)
		return run{words.last + 1, words.last + 1}
	}
	edits := before(p, next.first, c.arrow+" ")
	if touches {
		edits, _ = p.ReplaceTokens(next.first, 0, c.arrow)
	}
	c.mend(edits, certain, fmt.Sprintf("Insert '%s' before %s", c.arrow, quoted(code(p, next))),
		"Two things stand side by side here, with nothing between them.", c.howToJoin())
	return next
}

// strangers returns the words from a token on that the program does not declare.
func (c *chain) strangers(first int) run {
	last := first - 1
	for isName(c.problem, last+1) && sameLine(c.problem, first, last+1) && !c.IsDeclared(c.Text(last+1)) &&
		!c.IsOneOf(last+1, "endl", "std") {
		last++
	}
	return run{first, last}
}

// value reads one thing that is printed. It quotes bare words, and brackets what binds less tightly than the arrows.
func (c *chain) value(first run) run {
	p := c.problem
	whole := until(p, first.first, "<<", ">>")
	if words := c.strangers(first.first); c.arrow == "<<" && words.last > words.first &&
		sameLine(p, whole.first, whole.last) {
		c.mend(wrap(p, whole, `"`, `"`), probable, "Put "+quoted(code(p, whole))+" in quotes",
			"These words are read as names, and nothing has such names.", "Text goes in double quotes.")
		return run{whole.last, whole.last}
	}
	loose := until(p, first.first, "<<", ">>", "==", "!=", "<", ">", "<=", ">=", "&&", "||", "and", "or", "&", "|", "?")
	operator := loose.last + 1
	isArrowMeant := p.IsOneOf(operator, "<", ">") && (c.isText(operandTo(p, loose.last)) ||
		c.isText(operandFrom(p, operator+1)) || p.IsOneOf(operator+1, "<", ">"))
	if c.arrow != "<<" || loose.empty() || operator >= whole.last || isArrowMeant || c.edits != nil {
		return first
	}
	hint := fmt.Sprintf("'<<' is applied before '%s', so only a part of this value would be printed.", p.Text(operator))
	c.mend(wrap(p, whole, "(", ")"), usual, "Put "+quoted(code(p, whole))+" in parentheses", hint,
		"Put it in parentheses.")
	return run{whole.last, whole.last}
}

// brokenChains joins up a statement that a ';' has ended before its next arrows.
func brokenChains(p *problem) suggestions {
	at := p.Token
	if !p.IsOneOf(at, "<<", ">>") || p.Text(at-1) != ";" {
		return nil
	}
	hint := fmt.Sprintf("The ';' before this '%s' has already ended the statement.", p.Text(at))
	return offer(replace(p, at-1, at-1, ""), "Remove the ';' before '"+p.Text(at)+"'", certain, hint, "")
}

// misnamedStreams corrects the word before the first arrows of a statement, if it is nearly 'cout' or 'cin'.
func misnamedStreams(p *problem) suggestions {
	at := statementAround(p, p.Token).first
	if p.Text(at) == "std" {
		at += 2
	}
	word := p.Text(at)
	name := map[string]string{"<<": "cout", ">>": "cin"}[p.Text(at+1)]
	slips := map[string][]string{
		"cout": {"out", "cot", "cou", "cut", "print", "printf", "output"},
		"cin":  {"in", "ci", "cn", "cim", "sin", "cni", "cinn", "scanf", "input"},
	}
	isNear := len(propose.OneSlipFrom(word, []string{name})) > 0 || slices.Contains(slips[name], word)
	isStream := strings.Contains(p.Visible[word].Written, "stream") || arrowOf(p, at) != ""
	if name == "" || !isNear || isStream {
		return nil
	}
	written, edits := standard(p, name)
	if isQualified(p, at) {
		written = name
	}
	edits = append(edits, replace(p, at, at, written)...)
	hint := fmt.Sprintf("'%s' is not something that can read or print.", word)
	return offer(edits, fmt.Sprintf("Replace '%s' with '%s'", word, name), certain, hint,
		"It looks like a slip for '"+name+"'.")
}

// lineReading mends the ways in which 'getline' is called.
func lineReading(p *problem) suggestions {
	first, last := p.LineTokens()
	at := p.Find(first, "getline")
	if at > last || p.Text(at+1) != "(" || isUnknown(p) {
		return nil
	}
	arguments := argumentsOf(p, at+1)
	text := slices.IndexFunc(arguments, func(r run) bool { return typeOf(p, r) == "string" })
	name, include := standard(p, "getline")
	input, _ := standard(p, "cin")
	call := operandTo(p, closer(p, at+1))
	switch {
	case call.empty() || len(arguments) == 0:
		return nil
	case text == 0 && p.IsMember(at):
		input = code(p, run{call.first, at - 2})
	case text == 0 && len(arguments) == 2 && arrowOf(p, arguments[1].last) != "":
		input = code(p, arguments[1])
	case text == 0 && len(arguments) == 1:
	case len(arguments) == 2 && typeOf(p, arguments[1]) == literalText && !p.IsMember(at):
		written := fmt.Sprintf("%s.getline(%s, sizeof %[2]s)", code(p, arguments[0]), code(p, arguments[1]))
		return swap(p, call, written, probable,
			"This 'getline' reads into a 'string', and this is an array of characters.",
			"The stream's own 'getline' reads into one.")
	case len(arguments) > 1 && isNumber(typeOf(p, arguments[1])) && !p.IsMember(at):
		return refuse("'getline' reads a line into a string, and this is a number.", "A number is read with '>>'.")
	default:
		return nil
	}
	written := fmt.Sprintf("%s(%s, %s)", name, input, code(p, arguments[text]))
	return offer(append(include, replace(p, call.first, call.last, written)...), "Write '"+written+"'", usual,
		"This is not how a line is read into a string.", "'getline' takes the stream, and then the string.")
}
