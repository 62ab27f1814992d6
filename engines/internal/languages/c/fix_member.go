package c

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/engines/internal/compilefix/propose"
)

var misusesMember = says("is a pointer; did you", "is not a pointer", "argument of '->'", "not a structure or")

// members chooses between '.' and '->', and turns another language's methods into what C has.
func members(r reading) suggestions {
	access := r.around("member")
	if access == nil || len(access.Children) != 2 {
		return nil
	}
	object := access.Children[0]
	operator := r.File.Tokens[r.File.TokenFrom(object.End)]
	star := access.Parent
	whole := "a structure"
	if hasOwnHeaders(r.Problem) {
		whole = "an object"
	}
	switch {
	case r.Says("not a structure or union"):
		return methods(r, access)
	case operator.Text == "->":
		hint := fmt.Sprintf("'%s' is %s itself, and '->' is for a pointer to one.", object.Text(), whole)
		return offer(propose.Replace(operator.Span, "."), "Replace '->' with '.'", certain, hint, "Use '.'.")
	case star.Is("unary") && star.Does("*") && r.types.Declaration(access).Within("pointer_declarator") == nil:
		edits := append(propose.Replace(star.Operator().Span, ""), propose.Replace(operator.Span, "->")...)
		arrow := object.Text() + "->" + access.Name()
		hint := "'.' is applied before '*', so this looks for a field of the pointer itself."
		return offer(edits, "Write '"+arrow+"'", certain, hint, "Write '"+arrow+"'.")
	case r.types.IsArray(object):
		hint := fmt.Sprintf("'%s' is a whole array, and only its items have fields.", object.Text())
		counter := access.Within("for").Get("update").Find(func(n *node) bool { return n.Is("name") })
		if counter == nil {
			return refuse(hint, "Say which item, with '[...]'.")
		}
		index := "[" + counter.Text() + "]"
		return offer(propose.Insert(object.End, index), "Write '"+object.Text()+index+"'", probable, hint, "")
	}
	hint := fmt.Sprintf("'%s' is a pointer to %s, and '.' is for the %s itself.",
		object.Text(), whole, strings.Fields(whole)[1])
	return offer(propose.Replace(operator.Span, "->"), "Replace '.' with '->'", certain, hint, "Use '->'.")
}

// methods mends a.length, s.length() and s.equals(t).
func methods(r reading, access *node) suggestions {
	object := access.Get("object")
	whole := access
	if access.Field == "function" {
		whole = access.Parent
	}
	switch access.Name() {
	case "length", "size", "len", "Length":
		return length(r, whole.Span, object)
	case "equals":
		if other := whole.Get("arguments").Item(0); other != nil {
			code := fmt.Sprintf("strcmp(%s, %s) == 0", object.Text(), other.Text())
			if whole.Parent.Does("!") {
				whole = whole.Parent
				code = fmt.Sprintf("strcmp(%s, %s) != 0", object.Text(), other.Text())
			}
			edits := including(r.Problem, "string", propose.Replace(whole.Span, code))
			const hint = "C's strings have no methods."
			return offer(edits, "Compare with 'strcmp'", probable, hint, "'strcmp' compares two.")
		}
	}
	return nil
}

// length puts the length of a string or an array in place of some code.
func length(r reading, code analysis.Span, object *node) suggestions {
	switch name := object.Text(); {
	case r.types.TypeOf(object) == "char*":
		edits := including(r.Problem, "string", propose.Replace(code, "strlen("+name+")"))
		hint := "This is not how C measures a string."
		if hasOwnHeaders(r.Problem) {
			hint = "An array of characters has no methods."
		}
		return offer(edits, "Use 'strlen("+name+")'", probable, hint, "'strlen' does that.")
	case r.types.IsArray(object):
		count := fmt.Sprintf("(int) (sizeof %s / sizeof %[1]s[0])", name)
		return offer(propose.Replace(code, count), "Count the items of '"+name+"' with 'sizeof'", probable,
			"An array in "+r.Language.Title+" does not know its own length.",
			"Its size, divided by that of one item, gives it.")
	case r.types.Declaration(object).Within("parameter_declaration") != nil:
		return refuse("A function cannot find out the length of an array that it is given.", "Pass the length too.")
	}
	return nil
}
