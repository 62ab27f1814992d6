package python

import (
	"strings"
	"unicode"

	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/propose"
)

// quoting is the suggestion to put quotes around the text from one node to another.
func (u *unknown) quoting(first, last *node, confidence float64) []propose.Suggestion {
	quote := `"`
	inDoubleQuotes := strings.HasSuffix(u.use.Within("string").Text(), `"`)
	prefersSingle := !strings.Contains(u.File.Text, `"`) && strings.Contains(u.File.Text, "'")
	if inDoubleQuotes || prefersSingle && u.use.Within("string") == nil {
		quote = "'"
	}
	text := u.File.Text[first.Start:last.End]
	s := suggest("Put '"+text+"' in quotes", propose.Insert(first.Start, quote), propose.Insert(last.End, quote))
	const why = "Python takes '%s' for a variable, and there is none. | If it is text, put it in quotes."
	return offer(s, confidence, why, u.Name)
}

// knownText puts quotes around a name where the program shows that it is text.
func (u *unknown) knownText() []propose.Suggestion {
	outer := u.use.Outer()
	callee := u.use.Within("call").Name()
	isQuotedElsewhere := strings.Contains(u.File.Text, `"`+u.Name+`"`) || strings.Contains(u.File.Text, "'"+u.Name+"'")
	switch {
	case callee == "open" && oneOf(u.attribute(), "txt csv json dat log"):
		return u.quoting(outer, outer, 0.94)
	case isCalled(u.use) || u.use.Field == "object":
		return nil
	case callee == "open" && outer.Is("argument_list") && oneOf(u.Name, "r w a rb wb"):
		return u.quoting(u.use, u.use, 0.94)
	case isQuotedElsewhere && (u.use.Field == "index" || outer.Does("==", "!=", "in")):
		return u.quoting(u.use, u.use, 0.92)
	}
	return nil
}

// bareText puts quotes around a name that stands where text is likely.
func (u *unknown) bareText() []propose.Suggestion {
	outer := u.use.Outer()
	isWord := !strings.ContainsAny(u.Name, "_0123456789")
	isCapitalised := isWord && unicode.IsUpper([]rune(u.Name)[0]) && (len(u.Name) > 1 || u.Name <= "F")
	isUsual := oneOf(strings.ToLower(u.Name), "hello hi yes no goodbye bye even odd invalid error done correct wrong")
	isUnknown := func(n *node) bool { return n.Is("name") && named(u.visibleAt(n), n.Text()) == nil }
	callee := outer.Outer().Name()
	isSaid := outer.Is("argument_list") && oneOf(callee, "print input")
	switch {
	case isCalled(u.use) || u.use.Field == "object" || u.use.Within("string") != nil:
	case outer.Does("==", "!=") && u.use.Field == "right" && u.holdsText(outer.Get("left")):
		return u.quoting(u.use, u.use, 0.88)
	case u.use.Field == "key" && outer.Is("pair"):
		return u.quoting(u.use, u.use, 0.85)
	case outer.Is("list", "tuple", "set") && isWord && outer.Has("string"):
		return u.quoting(u.use, u.use, 0.85)
	case !isCapitalised && !isUsual && callee != "input":
	case isSaid && isUnknown(outer.Item(0)) && isUnknown(outer.Item(-1)):
		return u.quoting(outer.Item(0), outer.Item(-1), 0.8)
	case outer.Is("argument_list", "list", "return", "pair") || outer.Does("=", "+") && u.use.Field != "":
		return u.quoting(u.use, u.use, 0.7)
	}
	return nil
}

// holdsText reports whether an expression is typed in by the user, or is compared with a string somewhere.
func (u *unknown) holdsText(n *node) bool {
	for checks.CallsMethod(n, "lower", "upper", "strip") {
		n = checks.Receiver(n)
	}
	if n.Is("string") || n.Is("call") && n.Name() == "input" {
		return true
	}
	return n.Is("name") && u.root.Find(func(other *node) bool {
		right := other.Get("right")
		return other.Does("=", "==", "!=") && other.Get("left").Same(n) && !right.Has("binary") && !right.Is("name") &&
			(right.Is("string") || strings.HasPrefix(right.Text(), "input("))
	}) != nil
}
