package java

import (
	"strings"

	"darn/engines/internal/checks"
)

// operands mends an operator between values that it cannot work on.
func operands(s *site) suggestions {
	n := s.enclosing("binary", "assign")
	if n.Operator() == nil || n.Get("left") == nil || n.Get("right") == nil {
		return nil
	}
	o := operation{s, n, n.Get("left"), n.Get("right"), unboxed(s.said[0]), unboxed(s.said[1])}
	if o.leftType != s.typeOf(o.left) && o.rightType == s.typeOf(o.left) { // some messages name the right one first
		o.leftType, o.rightType = o.rightType, o.leftType
	}
	for _, way := range []func() suggestions{o.afterJoining, o.halfComparison, o.onStrings, o.power} {
		if found := way(); found != nil {
			return found
		}
	}
	return because("'%s' cannot work on %s and %s.", n.Operator().Kind, aOrAn(o.leftType), aOrAn(o.rightType)).noFix()
}

// operation is an operator with its two sides.
type operation struct {
	*site
	whole, left, right  *node
	leftType, rightType string
}

func (o operation) compares() bool { return o.whole.Does("==", "!=", "<", "<=", ">", ">=") }

// afterJoining mends "text" + a - b, in which a has become text before the subtraction.
func (o operation) afterJoining() suggestions {
	joined := o.whole.Children[0]
	if !joined.Is("binary") || !joined.Does("+") || !joined.Has("string") || joined.Get("right").Is("string") {
		return nil
	}
	first, last := joined.Children[1], o.whole.Children[1]
	for last.Is("binary") && last.Does("+") && last.Has("string") {
		last = last.Children[0]
	}
	inner := o.File.Text[first.Start:last.End]
	why := because("'+' joins %s to the text first, and '%s' cannot work on text. | Put parentheses around %s.",
		first, o.whole.Operator().Kind, quote(inner))
	return why.offer(certain, "Put parentheses around "+quote(inner), before(first, "("), after(last, ")"))
}

// halfComparison mends 0 < n < 9 and n == 1 || 2, in which one side is not a whole comparison.
func (o operation) halfComparison() suggestions {
	operator := o.whole.Operator()
	if o.leftType != "boolean" {
		if assignment := o.whole.Within("assign"); o.whole.Does("&&", "||") && isCondition(assignment) {
			return o.comparisonFor(assignment)
		}
		return nil
	}
	previous := o.left
	for previous.Does("&&", "||") {
		previous = previous.Get("right")
	}
	isLiteral := o.right.Is("number", "char", "string")
	switch {
	case o.compares() && o.left.Does("<", "<=", ">", ">=", "==") && o.rightType != "boolean":
		middle := o.left.Get("right")
		if middle.Has("update", "assign", "call") {
			return nil
		}
		why := because("Java compares only two values at a time. | Make two comparisons, and join them with '&&'.")
		return why.offer(certain, phrase("Compare %s twice, with '&&' between", middle),
			after(o.left, " && "+middle.Text()))
	case o.whole.Does("==", "!=") && (o.right.Text() == "0" || o.right.Text() == "1"):
		truth := map[string]string{"0": "false", "1": "true"}[o.right.Text()]
		return because("%s is true or false, and not a number.", o.left).rewrite(likely, o.right, truth)
	case !o.whole.Does("&&", "||") || !isLiteral:
		return nil
	}
	why := because("Each side of '%s' must be a whole comparison, and %s is only a value.", operator.Kind, o.right)
	if previous.Is("call") && len(checks.Arguments(previous)) == 1 {
		head := o.File.Text[previous.Start:previous.Get("arguments").Start]
		return why.rewrite(certain, o.right, head+"("+o.right.Text()+")")
	}
	if previous.Does("==") && o.whole.Does("||") || previous.Does("!=") && o.whole.Does("&&") {
		head := o.File.Text[previous.Start:previous.Children[1].Start]
		return why.rewrite(certain, o.right, head+o.right.Text())
	}
	return why.noFix()
}

func isCondition(n *node) bool { return n != nil && n.Outer().Get("condition") == n }

// onStrings mends an operator that has text on one side, or on both.
func (o operation) onStrings() suggestions {
	text, other, otherType := o.left, o.right, o.rightType
	if o.leftType != "String" {
		text, other, otherType = o.right, o.left, o.leftType
	}
	character, isCharacter := asCharacter(text)
	operator := o.whole.Operator().Kind
	switch {
	case o.leftType != "String" && o.rightType != "String":
		return nil
	case otherType == "String" && o.compares():
		why := because("'%s' cannot compare strings. | 'compareTo' says which comes first.", operator)
		return why.rewrite(likely, o.whole, operand(o.left)+".compareTo("+o.right.Text()+") "+operator+" 0")
	case otherType == "char" && isCharacter:
		why := because("%s is a char, and %s is a String. | "+quotesDiffer, other, text)
		return why.rewrite(certain, text, character)
	case other.Is("char") && o.whole.Does("==", "!="):
		why := because("%s is a String, and %s is a char. | Compare it with a String, by 'equals'.", text, other)
		negation := strings.Trim(operator, "=")
		return why.rewrite(likely, o.whole, negation+operand(text)+".equals("+asString(other)+")")
	case text.Is("string") && numeral.MatchString(contents(text)) && oneOf(otherType, numberTypes):
		why := because("In quotes, %s is text and not a number. | Leave the quotes out.", text)
		return why.rewrite(likely, text, contents(text))
	case text.Is("string") && operator == "*" && otherType == "int":
		why := because("'*' cannot repeat text in Java. | 'repeat' does.")
		return why.rewrite(likely, o.whole, text.Text()+".repeat("+other.Text()+")")
	case text.Is("name", "call", "index") && oneOf(otherType, numberTypes) && o.whole.Is("binary"):
		why := because("%s is text, and '%s' needs a number here. | '%s.parse%s' reads one from text.",
			text, operator, wrappers[otherType], capitalised(otherType))
		return why.rewrite(probable, text, parsed(otherType, text))
	}
	return nil
}

// power mends x ^ 2 on fractions. It binds more loosely than arithmetic, so it takes the nearest value on each side.
func (o operation) power() suggestions {
	if !o.whole.Does("^") {
		return nil
	}
	base, exponent := o.whole.Children[0], o.whole.Children[1]
	for base.Is("binary") {
		base = base.Children[1]
	}
	for exponent.Is("binary") {
		exponent = exponent.Children[0]
	}
	call := "Math.pow(" + base.Inner().Text() + ", " + exponent.Inner().Text() + ")"
	why := because("'^' does not raise a number to a power in Java. | 'Math.pow' does.")
	return why.offer(likely, "Use "+quote(call), between(base.Start, exponent.End, call))
}

// negations mends '!' before something that is not true or false.
func negations(s *site) suggestions {
	n := s.enclosing("unary")
	value := n.Get("argument")
	if value == nil {
		return nil
	}
	if comparison := n.Parent; comparison.Is("binary") && comparison.Does("==", "<", "<=", ">", ">=") {
		why := because("'!' applies only to %s, and not to the whole comparison. | Put that in parentheses.", value)
		return why.offer(likely, "Put parentheses around the comparison", before(value, "("), after(comparison, ")"))
	}
	why := because("'!' needs true or false, and %s is %s.", value, aOrAn(s.said[0]))
	if oneOf(s.said[0], numberTypes) {
		return why.rewrite(likely, n, operand(value)+" == 0")
	}
	return why.noFix()
}

// assignments mends an assignment to something that is not a variable.
func assignments(s *site) suggestions {
	n := s.enclosing("assign")
	left, right := n.Get("left"), n.Get("right")
	switch {
	case left.Is("call") && left.Name() == "get":
		return s.setItem(n, left.Get("object"), checks.Argument(left, 0))
	case left.Name() == "charAt":
		return because(stringsAreFixed).noFix()
	case isCondition(n) && n.Does("="):
		return s.comparisonFor(n)
	case n.Outer().Is("statement") && n.Does("=") && right.Is("name") && left.Is("binary", "number"):
		why := because("'=' stores the value on its right in the variable on its left. | Swap the two sides.")
		return why.rewrite(likely, n, right.Text()+" = "+left.Text())
	}
	// The parser takes only a variable for the left of '=', so the rest is found by its tokens.
	tokens := s.File.Code[s.Line].Tokens
	for _, t := range tokens {
		if t.Text == "=" && t.Start > s.Error.At && s.inCondition(s.File.TokenFrom(t.Start)) {
			why := because("'=' stores a value, and a condition must compare. | To compare two values, write '=='.")
			return why.offer(certain, "Change '=' to '=='", between(t.Start, t.End, "=="))
		}
	}
	return s.assignmentToCall()
}

// inCondition reports whether a token is inside the parentheses of an if or a while.
func (s *site) inCondition(token int) bool {
	for open := s.Opener(token, "(", ")"); open >= 0; open = s.Opener(open, "(", ")") {
		if oneOf(s.Text(open-1), "if while") {
			return true
		}
	}
	return false
}

// assignmentToCall mends list.get(i) = value, where the error is at the call's opening parenthesis.
func (s *site) assignmentToCall() suggestions {
	method, closer := s.Text(s.Token-1), s.Closer(s.Token, ")")
	end := s.statementEnd(closer)
	if s.Text(s.Token) != "(" || s.Text(closer+1) != "=" || end < 0 {
		return nil
	}
	if method == "charAt" {
		return because(stringsAreFixed).noFix()
	}
	rest, isGetter := strings.CutPrefix(method, "get")
	if !isGetter {
		return nil
	}
	setter, separator := "set"+rest, ""
	if closer > s.Token+1 {
		separator = ", "
	}
	if rest == "" && strings.Contains(declaredType(declarationOf(s.Text(s.Token-3), s.innermost())), "Map") {
		setter = "put"
	}
	tokens := s.File.Tokens
	why := because("'%s' gives a value, and nothing can be stored in that. | '%s' makes the change.", method, setter)
	return why.offer(certain, phrase("Use '%s'", setter), s.replaceToken(s.Token-1, setter),
		between(tokens[closer].Start, tokens[closer+2].Start, separator),
		between(tokens[end].Start, tokens[end].Start, ")"))
}

const stringsAreFixed = "A String cannot be changed once it is made. | Build a new one, or use a StringBuilder."

// subscripts mends square brackets after a string, a list or a map.
func subscripts(s *site) suggestions {
	n := s.enclosing("index")
	object, index := n.Get("object"), n.Get("index")
	class := rawType(s.said[0])
	getter := "get"
	switch {
	case object == nil || index == nil:
		return nil
	case class == "String" && assignmentTo(n) != nil:
		return because(stringsAreFixed).noFix()
	case oneOf(class, "String StringBuilder"):
		getter = "charAt"
	case !strings.HasSuffix(class, "List") && !strings.HasSuffix(class, "Map") && !oneOf(class, "Vector Stack"):
		return because("%s is %s and not an array, so it cannot take square brackets.", object, aOrAn(class)).noFix()
	}
	if change := n.Outer(); assignmentTo(n) != nil || change.Is("update") {
		return s.setItem(change, object, index)
	}
	why := because("Square brackets work only on arrays, and %s is %s. | Use '%s'.", object, aOrAn(class), getter)
	return why.rewrite(certain, n, operand(object)+"."+getter+"("+index.Text()+")")
}

// setItem turns an assignment to a collection's item into a call.
func (s *site) setItem(change, object, index *node) suggestions {
	class := rawType(s.typeOf(object))
	setter := "set"
	if strings.HasSuffix(class, "Map") {
		setter = "put"
	} else if class == "StringBuilder" {
		setter = "setCharAt"
	}
	value := newValue(change, object.Text()+".get("+index.Text()+")")
	why := because("An item of %s cannot be changed with '%s', as an array's can. | Use '%s'.",
		object, change.Operator().Text(), setter)
	return why.rewrite(likely, change, object.Text()+"."+setter+"("+index.Text()+", "+value+")")
}

// newValue returns what an assignment, a '++' or a '--' stores, given the code that reads the old value.
func newValue(change *node, old string) string {
	operator := change.Operator().Text()
	switch {
	case operator == "=" || operator == "":
		return change.Get("right").Text()
	case change.Is("update"):
		return old + " " + operator[:1] + " 1"
	}
	return old + " " + strings.TrimSuffix(operator, "=") + " " + operand(change.Get("right"))
}

// primitiveMembers mends a method that is called on a number or a char.
func primitiveMembers(s *site) suggestions {
	name, call := s.use()
	kind, object, argument := s.said[0], call.Get("object"), checks.Argument(call, 0)
	method := name.Text()
	why := because("%s is %s, which is not an object and has no methods.", object, aOrAn(kind))
	switch {
	case object == nil:
		return nil
	case method == "equals" && argument != nil:
		why.Cause += " Compare it with '=='."
		other := operand(argument)
		if character, ok := asCharacter(argument); ok && kind == "char" {
			other = character
		}
		if negation := call.Parent; negation.Does("!") {
			return why.rewrite(certain, negation, object.Text()+" != "+other)
		}
		return why.rewrite(certain, call, object.Text()+" == "+other)
	case method == "toString":
		return why.rewrite(certain, call, "String.valueOf("+object.Text()+")")
	case method == "compareTo" && argument != nil:
		return why.rewrite(certain, call, wrappers[kind]+".compare("+object.Text()+", "+argument.Text()+")")
	case kind == "char" && call.Is("call") && (strings.HasPrefix(method, "is") || strings.HasPrefix(method, "to")):
		return why.rewrite(certain, call, "Character."+method+"("+object.Text()+")")
	}
	return why.noFix()
}

// loopsOverText mends a for-each loop over a string or a map.
func loopsOverText(s *site) suggestions {
	value, class := s.enclosing("each").Get("right"), rawType(s.said[0])
	why := because("A for-each loop goes through an array or a collection, and %s is %s.", value, aOrAn(class))
	switch {
	case class == "String":
		return why.rewrite(certain, value, operand(value)+".toCharArray()")
	case strings.HasSuffix(class, "Map"):
		return why.rewrite(probable, value, operand(value)+".keySet()")
	}
	return why.noFix()
}
