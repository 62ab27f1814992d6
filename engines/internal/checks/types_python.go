package checks

import (
	"slices"
	"strings"
)

var (
	pythonLiterals = map[string]string{
		"string": "str", "list": "list", "list_comprehension": "list", "tuple": "tuple", "expression_list": "tuple",
		"dictionary": "dict", "dictionary_comprehension": "dict", "set": "set", "set_comprehension": "set",
	}
	pythonResults = map[string]string{
		"input": "str", "str": "str", "chr": "str", "int": "int", "len": "int", "ord": "int", "float": "float",
		"list": "list", "sorted": "list", "tuple": "tuple", "dict": "dict", "set": "set",
	}
)

func (s *scene) pythonType(n *node) string {
	switch {
	case n == nil, n.Is("string") && strings.ContainsAny(n.Text()[:strings.IndexAny(n.Text(), `'"`)+1], "bB"):
		return ""
	case n.Is("number") && !strings.ContainsAny(n.Text(), "jJ"):
		return strings.NewReplacer("double", "float", "long", "int").Replace(numberType(n.Text()))
	case n.Is("name"):
		return s.variableType(s.variables[n])
	case s.library(n, n.Name()):
		return pythonResults[n.Name()]
	case method(n, "split") && s.typeOf(receiver(n)) == "str":
		return "list"
	case method(n, "strip", "rstrip", "lower", "upper", "replace", "join") && s.typeOf(receiver(n)) == "str":
		return "str"
	case n.Is("index") && s.typeOf(n.Get("object")) == "str":
		return "str"
	case n.Is("index") && n.Get("index").Is("slice"):
		return s.typeOf(n.Get("object"))
	case n.Is("binary"):
		return s.operationType(n)
	}
	return pythonLiterals[n.Kind]
}

func (s *scene) operationType(n *node) string {
	left, right := s.typeOf(n.Get("left")), s.typeOf(n.Get("right"))
	switch {
	case n.Does("/") && left != "str" && (right == "int" || right == "float"):
		return "float"
	case n.Does("+", "-", "*", "//", "%") && left == right, n.Does("*") && right == "int" && left != "":
		return left
	}
	return ""
}

// variableType is the type of every value that a variable is given afresh, if they agree.
func (s *scene) variableType(v *variable) string {
	if v == nil {
		return ""
	}
	if !v.inferring {
		v.inferring = true
		var kinds []string
		for _, write := range v.writes {
			if operator, ok := accumulates(write); !ok || operator != "+" && operator != "-" {
				kinds = append(kinds, s.typeOf(valueOf(write)))
			}
		}
		if len(slices.Compact(kinds)) == 1 {
			v.kind = kinds[0]
		}
	}
	return v.kind
}
