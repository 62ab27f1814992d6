package slips

import (
	"regexp"
	"strings"
)

// shape says whether an expression can be assigned to.
type shape bool

const (
	value  shape = false
	target shape = true
)

const (
	arithmetic  = "+ - * / // % ** @ & | ^ << >>"
	comparisons = "< > <= >= == !="
)

func (r *recogniser) seesValue() bool {
	t := r.peek(0)
	return t.startsValue() || t.is("-", "+", "~", "*", "not", "lambda", "await", "yield", "...")
}

func (r *recogniser) starred(inner func() shape) shape {
	r.accept("*")
	return inner()
}

func (r *recogniser) expressions() shape {
	all := target
	r.list(func() { all = r.starred(r.expression) && all })
	return all
}

func (r *recogniser) expression() shape {
	switch {
	case r.accept("lambda"):
		r.parameters(":")
		r.expect(":")
		r.expression()
		return value
	case r.accept("yield"):
		if r.accept("from") || r.seesValue() {
			r.expressions()
		}
		return value
	}
	result := r.disjunction()
	if r.accept("if") {
		r.disjunction()
		r.expect("else")
	} else if !r.accept(":=") {
		return result
	}
	r.expression()
	return value
}

// disjunction reads operands with any operators between them. Their precedence does not matter here.
func (r *recogniser) disjunction() shape {
	result := target
	mayNegate := true
	for {
		for mayNegate && r.accept("not") || r.accept("-", "+", "~", "await") {
			result = value
		}
		result = r.primary() && result
		mayNegate = r.sees("and", "or")
		switch t := r.peek(0); {
		case t.is("not") && r.peek(1).is("in"), t.is("is") && r.peek(1).is("not"):
			r.at += 2
		case t.is("and", "or", "in", "is"), t.kind == mark && (t.in(arithmetic) || t.in(comparisons)):
			r.at++
		default:
			return result
		}
		result = value
	}
}

func (r *recogniser) primary() shape {
	result := r.atom()
	for {
		switch {
		case r.accept("."):
			r.name()
			result = target
		case r.accept("("):
			r.arguments()
			result = value
		case r.accept("["):
			r.subscript()
			result = target
		default:
			return result
		}
	}
}

var (
	zeroLed = regexp.MustCompile(`^0+[1-9]\d*$`)
	// brokenEscape finds a backslash that starts a character's code, which then does not follow.
	brokenEscape = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*\\(?:U[^0]|N[^{]|[ux][[:xdigit:]]?[^[:xdigit:]])`)
)

func (r *recogniser) atom() shape {
	switch t := r.peek(0); {
	case t.kind == name:
		r.at++
		return shape(!isConstant(t))
	case t.kind == number && zeroLed.MatchString(t.text):
		r.fail(leadingZero)
	case t.kind == number, t.is("..."):
		r.at++
	case t.kind == literal:
		for r.peek(0).kind == literal {
			r.literal()
		}
	case r.accept("(", "["):
		return r.display(partners[t.text])
	case r.accept("{"):
		r.braces()
	default:
		r.fail(unexpected)
	}
	return value
}

func (r *recogniser) literal() {
	t := r.peek(0)
	opening, _ := t.opening()
	switch {
	case !strings.ContainsAny(opening, "rRbB") && brokenEscape.MatchString(t.text):
		r.fail(badEscape)
	case isTemplate(opening) && !hasSoundFields(t):
		r.fail(badField)
	default:
		r.at++
	}
}

func hasSoundFields(t token) bool {
	opening, quote := t.opening()
	code, end, ok := fields(t.text, len(opening), quote)
	for _, span := range code {
		field := strings.TrimSuffix(strings.TrimSpace(t.text[span.Start:span.End]), "=")
		ok = ok && isExpression(lex(field))
	}
	return ok && end == len(t.text)
}

// display reads what is inside the brackets of a tuple or a list.
func (r *recogniser) display(closer string) shape {
	if r.accept(closer) {
		return target
	}
	result := r.expressions()
	if r.comprehension() {
		result = value
	}
	r.expect(closer)
	return result
}

func (r *recogniser) comprehension() (found bool) {
	for r.sees("for", "async") {
		found = true
		r.accept("async")
		r.expect("for")
		r.loopTargets()
		r.disjunction()
		for r.accept("if") {
			r.disjunction()
		}
	}
	return found
}

// braces reads a dictionary or a set.
func (r *recogniser) braces() {
	isDictionary := false
	for first := true; !r.sees("}", ""); first = false {
		unpacked := r.accept("**")
		r.starred(r.expression)
		isDictionary = isDictionary || first && (unpacked || r.sees(":"))
		if isDictionary && !unpacked {
			r.expect(":")
			r.expression()
		}
		if r.comprehension() || !r.accept(",") {
			break
		}
	}
	r.expect("}")
}

func (r *recogniser) arguments() {
	named := false
	for !r.sees(")", "") {
		start := r.at
		hasName := r.peek(0).kind == name && r.peek(1).is("=")
		if hasName {
			r.at += 2
			named = true
		}
		plain := !hasName && !r.accept("*", "**")
		r.expression()
		r.comprehension()
		if plain && named && r.sees(",", ")") {
			r.at = start
			r.fail(misplacedArgument)
		}
		if !r.accept(",") {
			break
		}
	}
	r.expect(")")
}

func (r *recogniser) subscript() {
	for more := true; more; more = r.accept(",") && !r.sees("]") {
		if !r.sees(":") {
			r.starred(r.expression)
		}
		for r.accept(":") {
			if r.seesValue() {
				r.expression()
			}
		}
	}
	r.expect("]")
}
