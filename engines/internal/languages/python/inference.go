package python

import (
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
)

// typesByKind gives the type of each kind of node that always has the same one.
var typesByKind = map[string]string{
	"string": "str",
	"list":   "list", "list_comprehension": "list",
	"tuple": "tuple", "expression_list": "tuple",
	"dictionary": "dict", "dictionary_comprehension": "dict",
	"set": "set", "set_comprehension": "set",
}

// builtinResults gives the type that each built-in function returns.
var builtinResults = map[string]string{
	"input": "str", "str": "str", "chr": "str", "int": "int", "len": "int", "ord": "int", "float": "float",
	"list": "list", "sorted": "list", "tuple": "tuple", "dict": "dict", "set": "set",
}

// stringMethodResults gives the type that each method of a string returns.
var stringMethodResults = map[string]string{
	"split": "list", "strip": "str", "rstrip": "str", "lower": "str", "upper": "str", "replace": "str", "join": "str",
}

// inferType returns an expression's type for the checks, or "" if there is any doubt.
func inferType(p *checks.Pass, n *syntax.Node) string {
	switch {
	case n.Is("string") && isBytesLiteral(n.Text()):
		return ""
	case n.Is("number"):
		return numberType(n.Text())
	case n.Is("name"):
		return p.AssignedType(n)
	case n.Is("call"):
		return resultType(p, n)
	case n.Is("index"):
		return subscriptType(p, n)
	case n.Is("binary"):
		return operationType(p, n)
	}
	return typesByKind[n.Kind]
}

func isBytesLiteral(literal string) bool {
	prefix := literal[:strings.IndexAny(literal, `'"`)+1]
	return strings.ContainsAny(prefix, "bB")
}

func numberType(literal string) string {
	switch {
	case strings.ContainsAny(literal, "jJ"): // a complex number
		return ""
	case checks.NumberType(literal) == "double":
		return "float"
	}
	return "int"
}

func resultType(p *checks.Pass, call *syntax.Node) string {
	// These give a number of some kind, and a float stands for any.
	if p.CallsLibrary(call, "round") || p.CallsLibrary(call, "sum") && len(checks.Arguments(call)) == 1 {
		return "float"
	}
	if checks.CallsMethod(call, "randint") && checks.Receiver(call).Text() == "random" {
		return "int"
	}
	if p.CallsLibrary(call, call.Name()) {
		return builtinResults[call.Name()]
	}
	result := stringMethodResults[call.Name()]
	if result != "" && p.TypeOf(checks.Receiver(call)) == "str" {
		return result
	}
	return ""
}

// subscriptType knows that a slice has the type of its sequence, and that a string's item is a string.
func subscriptType(p *checks.Pass, n *syntax.Node) string {
	sequence := p.TypeOf(n.Get("object"))
	if sequence == "str" || n.Get("index").Is("slice") {
		return sequence
	}
	return ""
}

func operationType(p *checks.Pass, n *syntax.Node) string {
	left, right := p.TypeOf(n.Get("left")), p.TypeOf(n.Get("right"))
	switch {
	case n.Does("/") && left != "str" && (right == "int" || right == "float"):
		return "float"
	case n.Does("+", "-", "*", "//", "%") && left == right:
		return left
	case n.Does("+", "-", "*", "**") && isNumber(left) && isNumber(right) && (left != right || left == "float"):
		return "float"
	case n.Does("*") && right == "int", n.Does("**") && left == "int" && n.Get("right").Is("number"):
		return left
	}
	return ""
}

func isNumber(kind string) bool { return kind == "int" || kind == "float" }
