package java

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// mismatch is a value of one type that stands where another is needed.
type mismatch struct {
	*site
	value    *node
	from, to string
}

// conversions mends a value whose type is not the one that is needed.
func conversions(s *site) suggestions {
	m := mismatch{site: s, value: s.expression(), from: unboxed(s.said[0]), to: unboxed(s.said[1])}
	switch {
	case m.value == nil:
		return nil
	case m.from == "void":
		return because("%s gives nothing back, so it has no value to use here.", m.value).noFix()
	case m.value.Field == "right" && m.value.Parent.Is("each"):
		return m.loopVariable()
	case m.to == "boolean":
		return m.toBoolean()
	case m.from == "String" && oneOf(m.to, primitives):
		return m.fromString()
	case m.to == "String" && oneOf(m.from, primitives+" StringBuilder"):
		return m.toString()
	case m.from == "int" && oneOf(s.said[1], "Double Long Float") && m.value.Is("number"):
		suffix := map[string]string{"double": ".0", "long": "L", "float": "f"}[m.to]
		why := because("%s is an int, and %s is needed here.", m.value, aOrAn(s.said[1]))
		return why.rewrite(certain, m.value, m.value.Text()+suffix)
	case m.from == "Object" || m.classNamed(m.to).Get("superclass").Item(0).Text() == m.from:
		why := because("%s is only known to be %s. | A cast says that it is %s.", m.value, aOrAn(m.from), aOrAn(m.to))
		return m.cast(why, probable)
	case m.from == m.to+"[]" && m.value.Is("name"):
		return because("%s is a whole array, and one %s is needed here. | Say which item, in square brackets.",
			m.value, m.to).noFix()
	}
	if found := m.retype(m.plainly(), probable); found != nil {
		return found
	}
	return m.plainly().noFix()
}

func (m mismatch) plainly() reason {
	return because("%s is %s, and %s is needed here.", m.value, aOrAn(m.from), aOrAn(m.to))
}

// retype gives the value's type to the variable that it starts, or to the method that returns it.
func (m mismatch) retype(why reason, confidence float64) suggestions {
	owner := m.value.Outer()
	switch {
	case owner.Is("return"):
		owner = owner.Within("function", "lambda")
	case owner.Is("assign") && owner.Get("left").Is("name"):
		owner = declarationOf(owner.Get("left").Text(), owner)
		if !owner.Is("variable") || owner.Get("value") != nil && !oneOf(m.from, numberTypes) {
			return nil
		}
	}
	shared := owner.Is("variable") && len(owner.Parent.Children) > 2 && modifiersOf(owner.Parent) == nil
	if !owner.Is("variable", "function") || shared || writtenType(owner) == nil || strings.ContainsAny(m.from, "#?") {
		return nil
	}
	title := phrase("Declare '%s' as %s", owner.Name(), m.from)
	if owner.Is("function") {
		title = phrase("Make '%s' return %s", owner.Name(), m.from)
	}
	return why.offer(confidence, title, replace(writtenType(owner), m.from))
}

func (m mismatch) loopVariable() suggestions {
	loop := m.value.Parent
	why := because("The items of %s are of type %s, and the loop takes each as %s.", m.value, m.from, aOrAn(m.to))
	return why.offer(likely, phrase("Declare %s as %s", loop.Get("left"), m.from), replace(loop.Get("type"), m.from))
}

func (m mismatch) cast(why reason, confidence float64) suggestions {
	return why.rewrite(confidence, m.value, "("+m.to+") "+operand(m.value))
}

func (m mismatch) toBoolean() suggestions {
	value := m.value
	isCondition := value.Outer().Is("if", "while", "do", "for", "choice")
	switch {
	case value.Is("assign") && value.Does("="):
		return m.comparisonFor(value)
	case value.Text() == "0" || value.Text() == "1":
		truth := map[string]string{"0": "false", "1": "true"}[value.Text()]
		return because("A number is not true or false in Java. | Write '%s'.", truth).rewrite(certain, value, truth)
	case value.Text() == `"true"` || value.Text() == `"false"`:
		why := because("In quotes, %s is text and not a boolean. | Leave the quotes out.", value)
		return why.rewrite(certain, value, strings.Trim(value.Text(), `"`))
	case isCondition && oneOf(m.from, numberTypes) && value.Name() != "compareTo":
		why := because("A condition must be true or false, and %s is a number. | Compare it with something.", value)
		if value.Does("&", "|", "^") {
			return why.rewrite(likely, value, operand(value)+" != 0")
		}
		return why.rewrite(likely, value, value.Text()+" != 0")
	case m.from == "String" && !isCondition && value.Is("call"):
		return m.fromString()
	}
	if found := m.retype(m.plainly(), probable); found != nil {
		return found
	}
	return m.plainly().noFix()
}

// comparisonFor turns an assignment into the comparison that it was meant to be.
func (s *site) comparisonFor(assignment *node) suggestions {
	left, right := assignment.Get("left"), assignment.Get("right")
	if s.typeOf(left) == "String" && (right.Is("string", "name", "call")) {
		why := because("'=' stores a value, and a condition must compare. | Strings are compared with 'equals'.")
		return why.rewrite(certain, assignment, operand(left)+".equals("+right.Text()+")")
	}
	why := because("'=' stores a value, and a condition must compare. | To compare two values, write '=='.")
	return why.rewrite(certain, assignment.Operator(), "==")
}

var numeral = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?$`)

// contents returns what is between a literal's quotes.
func contents(literal *node) string {
	text := literal.Text()
	if len(text) < 2 {
		return ""
	}
	return text[1 : len(text)-1]
}

// asCharacter returns the char literal for a string literal that has one character.
func asCharacter(literal *node) (string, bool) {
	text := contents(literal)
	if !literal.Is("string") || utf8.RuneCountInString(strings.TrimPrefix(text, `\`)) != 1 {
		return "", false
	}
	return "'" + strings.ReplaceAll(text, "'", `\'`) + "'", true
}

// asString returns the string literal for a char literal.
func asString(literal *node) string {
	if contents(literal) == `"` {
		return `"\""`
	}
	return `"` + contents(literal) + `"`
}

// parsed returns the call that reads a value of a primitive type from a string.
func parsed(kind string, text *node) string {
	return wrappers[kind] + ".parse" + capitalised(kind) + "(" + text.Text() + ")"
}

const quotesDiffer = "Double quotes make a String, and single quotes make a char."

func (m mismatch) fromString() suggestions {
	value := m.value
	character, isCharacter := asCharacter(value)
	switch {
	case m.to == "char" && isCharacter:
		return because("A char is needed here, and %s is a String. | "+quotesDiffer, value).
			rewrite(certain, value, character)
	case value.Is("string") && m.to != "char" && numeral.MatchString(contents(value)):
		return because("In quotes, %s is text and not a number. | Leave the quotes out.", value).
			rewrite(likely, value, contents(value))
	case value.Is("string") || value.Is("binary") && value.Has("string"):
		if found := m.retype(m.plainly(), likely); found != nil {
			return found
		}
		return m.plainly().noFix()
	case m.to == "char":
		why := because("%s is a String, and one char is needed here. | 'charAt(0)' gives its first.", value)
		return append(why.rewrite(likely, value, operand(value)+".charAt(0)"), m.retype(why, possible/2)...)
	}
	why := because("%s is text, and %s is needed here. | '%s.parse%s' reads one from text.",
		value, aOrAn(m.to), wrappers[m.to], capitalised(m.to))
	if m.usedAsText() {
		return m.retype(m.plainly(), likely)
	}
	return why.rewrite(likely, value, parsed(m.to, value))
}

// usedAsText reports whether the value starts a variable that is named or used as text is.
func (m mismatch) usedAsText() bool {
	variable := m.value.Outer()
	if !variable.Is("variable") {
		return false
	}
	hasMethods := func(n *node) bool { return n.Is("call") && n.Get("object").Text() == variable.Name() }
	isName := strings.HasSuffix(strings.ToLower(variable.Name()), "name")
	return isName || variable.Parent.Parent.Find(hasMethods) != nil
}

func (m mismatch) toString() suggestions {
	value := m.value
	switch {
	case value.Is("char"):
		return because("A String is needed here, and %s is a char. | "+quotesDiffer, value).
			rewrite(certain, value, asString(value))
	case m.from == "StringBuilder":
		return because("A StringBuilder is not a String. | 'toString()' gives its text.").
			rewrite(certain, value, operand(value)+".toString()")
	case value.Is("number") && !value.Outer().Is("variable"):
		return m.plainly().rewrite(probable, value, `"`+value.Text()+`"`)
	}
	why := because("%s is %s, and a String is needed here. | 'String.valueOf' turns it into text.",
		value, aOrAn(m.from))
	asText := "String.valueOf(" + value.Text() + ")"
	if value.Is("number") || value.Is("call") && strings.HasPrefix(value.Name(), "next") {
		return append(m.retype(m.plainly(), probable), why.rewrite(possible, value, asText)...)
	}
	return append(why.rewrite(likely, value, asText), m.retype(m.plainly(), possible/2)...)
}

// lossyConversions mends a number that is too wide for its place: with a cast, or by widening the place.
func lossyConversions(s *site) suggestions {
	m := mismatch{site: s, value: s.expression(), from: s.said[0], to: s.said[1]}
	value := m.value
	if value == nil {
		return nil
	}
	if value.Field == "right" && value.Parent.Is("each") {
		return m.loopVariable()
	}
	if m.to == "float" && (value.Is("number") || value.Is("unary") && value.Item(0).Is("number")) {
		return because("%s is a double, which does not fit in a float. | An 'f' after a number makes it a float.",
			value).
			rewrite(certain, value, value.Text()+"f")
	}
	loss := "may not fit in " + aOrAn(m.to)
	if oneOf(m.from, "float double") && m.to != "float" {
		loss = "would lose its fraction in " + aOrAn(m.to)
	}
	why := because("%s is %s, and %s. | A cast says that this is meant.", value, aOrAn(m.from), loss)
	if m.wantsWiderType() {
		wider := because("%s is %s, and %s. | Use the type %s to keep it all.", value, aOrAn(m.from), loss, m.from)
		if found := m.retype(wider, probable); found != nil {
			return append(found, m.castWhole(why, possible)...)
		}
	}
	return m.castWhole(why, likely)
}

// castWhole casts all of the value. A cast to the same type of only its first part is taken over.
func (m mismatch) castWhole(why reason, confidence float64) suggestions {
	first := m.value
	for first.Is("binary") {
		first = first.Children[0]
	}
	if first == m.value || !first.Is("cast") || first.Get("type").Text() != m.to {
		return m.cast(why, confidence)
	}
	rest := m.File.Text[first.Children[len(first.Children)-1].Start:m.value.End]
	why = because("The cast applies only to %s, and the result is still %s. | Put parentheses around all of it.",
		first.Get("value"), aOrAn(m.from))
	return why.rewrite(confidence, m.value, "("+m.to+") ("+rest+")")
}

// wantsWiderType reports whether the author went out of their way to get a value that the place cannot hold.
func (m mismatch) wantsWiderType() bool {
	rounds := func(n *node) bool {
		narrows := n.Is("cast") && n.Get("type").Text() == m.to
		return narrows || n.Is("call") && oneOf(n.Name(), "round floor ceil random")
	}
	if !oneOf(m.to, wholeTypes) || m.value.Find(rounds) != nil {
		return false
	}
	isWide := func(n *node) bool {
		written := n.Is("number", "cast") && m.typeOf(n) == m.from && !n.Parent.Is(argumentList)
		return written || slices.Contains([]string{"nextDouble", "nextLong", "parseDouble", "PI"}, n.Name())
	}
	return m.value.Find(isWide) != nil
}

var wholeNumeral = regexp.MustCompile(`^[1-9][\d_]*$`)

// longLiterals marks a number that is too large for an int as a long.
func longLiterals(s *site) suggestions {
	number := s.enclosing("number")
	if !wholeNumeral.MatchString(number.Text()) {
		return nil
	}
	why := because("%s is too large for an int. | An 'L' after a number makes it a long.", number)
	if variable := number.Outer(); variable.Is("variable") && declaredType(variable) == "int" {
		title := phrase("Declare '%s' as long, and add 'L' to the number", variable.Name())
		return why.offer(likely, title, replace(writtenType(variable), "long"), after(number, "L"))
	}
	return why.rewrite(certain, number, number.Text()+"L")
}

// boxedArguments puts wrapper classes for the primitive types between a statement's angle brackets.
func boxedArguments(s *site) suggestions {
	primitive := s.said[0]
	var changes edits
	for list := range s.root.All("type_arguments") {
		for _, argument := range list.Children {
			if wrapper, ok := wrappers[argument.Text()]; ok && list.Line() == s.innermost().Line() {
				changes = append(changes, replace(argument, wrapper))
			}
		}
	}
	why := because("Only a class can stand between '<' and '>', and '%s' is not one. | Its class is '%s'.",
		primitive, wrappers[primitive])
	return why.offer(certain, phrase("Change '%s' to '%s'", primitive, wrappers[primitive]), changes...)
}
