package c

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

var misusesOperator = says("invalid operands to binary", "type argument of unary '*'", "indirection requires pointer")

// arithmetic mends a remainder of fractions, and a power that is written '^' or '**'.
func arithmetic(r reading) suggestions {
	first, last := r.LineTokens()
	operation := r.around("binary", "assign")
	if operation.Does("%", "%=") && r.Says("invalid operands") {
		return remainder(r, operation)
	}
	var edits analysis.Edits
	needsMath := false
	for i := first + 1; i < last; i++ {
		right := i + 1
		doubled := r.Text(i) == "*" && r.Text(right) == "*" && r.File.Tokens[i].End == r.File.Tokens[right].Start
		if doubled {
			right++
		}
		if !doubled && !r.IsOneOf(i, "^", "**") || !syntax.EndsOperand(r.File.Tokens, i-1) {
			continue
		}
		edit, ok := power(r, i, right)
		if ok && (len(edits) == 0 || edits[len(edits)-1].End <= edit.Start) {
			edits = append(edits, edit)
			needsMath = needsMath || strings.Contains(edit.Text, "pow(")
		}
	}
	if edits == nil {
		return nil
	}
	title := "Write the power as '" + edits[0].Text + "'"
	if needsMath {
		edits = including(r.Problem, "math", edits)
	}
	hint := r.Language.Title + " has no operator that raises to a power."
	return offer(edits, title, probable, hint, "Multiply, or call 'pow'.")
}

// operand returns the largest name, number, call, item or parenthesis that starts or ends with a token.
func operand(r reading, token int) *node {
	t := r.File.Tokens[token]
	var found *node
	for n := r.types.NodeAt(t.Start); n != nil && (n.Start == t.Start || n.End == t.End); n = n.Parent {
		if n.Is("name", "number", "call", "index", "member", "parentheses") {
			found = n
		}
	}
	return found
}

// power rewrites the power whose operator is at one token, and whose exponent starts at another.
func power(r reading, operator, right int) (analysis.Edit, bool) {
	base, exponent := operand(r, operator-1), operand(r, right)
	if base == nil || exponent == nil || strings.HasSuffix(r.types.TypeOf(exponent), "*") {
		return analysis.Edit{}, false
	}
	code := fmt.Sprintf("pow(%s, %s)", base.Inner().Text(), exponent.Inner().Text())
	isWhole := func(n *node) bool { return r.types.TypeOf(n) == "int" && !n.Has("binary") }
	switch {
	case exponent.Text() == "2" && isSimple(base) && !base.Is("parentheses"):
		code = base.Text() + " * " + base.Text()
		if r.IsOneOf(r.File.TokenFrom(base.Start)-1, "/", "%") {
			code = "(" + code + ")"
		}
	case (isWhole(base) || r.types.TypeOf(base) == "int") && isWhole(exponent):
		code = "(int) " + code
	}
	return analysis.Edit{Span: analysis.Span{Start: base.Start, End: exponent.End}, Text: code}, true
}

// remainder casts what is a whole number in all but its type, and otherwise calls fmod.
func remainder(r reading, operation *node) suggestions {
	const hint = "'%' works only on whole numbers."
	left, right := operation.Get("left"), operation.Get("right")
	fractions := slices.DeleteFunc([]*node{left, right}, func(n *node) bool { return !isFractional(r.types.TypeOf(n)) })
	var casts analysis.Edits
	for _, n := range fractions {
		if r.types.CallsLibrary(n, "pow", "floor", "ceil") {
			casts = append(casts, propose.Insert(n.Start, "(int) ")...)
		} else if whole, ok := strings.CutSuffix(n.Text(), ".0"); ok && n.Is("number") && len(fractions) == 1 {
			return offer(propose.Replace(n.Span, whole), "Replace '"+n.Text()+"' with '"+whole+"'", probable, hint, "")
		}
	}
	switch {
	case len(fractions) == 0:
		return nil
	case len(casts) == len(fractions):
		return offer(casts, "Cast to 'int'", likely, hint, "This call gives a 'double', even when its value is whole.")
	case operation.Is("assign") && !isSimple(left), operation.Has("ERROR") || left.Has("call") || right.Has("call"):
		return nil
	}
	code := fmt.Sprintf("fmod(%s, %s)", left.Text(), right.Text())
	if operation.Is("assign") {
		code = left.Text() + " = " + code
	}
	if format := operation.Outer(); format.Is("argument_list") && !strings.Contains(format.Item(0).Text(), "f") {
		code = "(int) " + code // it is printed as a whole number
	}
	edits := including(r.Problem, "math", propose.Replace(operation.Span, code))
	return offer(edits, "Use 'fmod'", likely, hint, "'fmod' gives the remainder of others.")
}
