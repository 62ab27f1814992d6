package checks

import (
	"regexp"
	"slices"
	"strings"
)

// typeOf returns an expression's type, or "" if there is any doubt. In C and Java it is the type's name, with
// a "*" for each pointer or array; C's whole numbers are "char", "short", "int" or "long", whatever their sign.
func (s *scene) typeOf(n *node) string {
	n = n.Inner()
	if s.python() {
		return s.pythonType(n)
	}
	switch {
	case n.Is("number"):
		return numberType(n.Text())
	case n.Is("char"):
		return "char"
	case n.Is("string") && s.c():
		return "char*"
	case n.Is("string"):
		return "String"
	case s.measured(n) != nil:
		return "int"
	case n.Is("name", "member"):
		return declaredType(s.declaration(n))
	case n.Is("cast"):
		return typeName(n.Get("type").Text())
	case n.Is("index"), n.Is("unary") && n.Does("*"):
		return pointee(s.typeOf(n.Item(0)))
	case n.Is("unary") && n.Does("&") && s.typeOf(n.Item(0)) != "":
		return s.typeOf(n.Item(0)) + "*"
	case n.Is("update"), n.Is("unary") && n.Does("-", "+"):
		return s.typeOf(n.Item(0))
	case n.Is("binary") && n.Does("+", "-", "*", "/", "%"):
		return wider(s.typeOf(n.Get("left")), s.typeOf(n.Get("right")))
	case n.Is("call"):
		return s.resultType(n)
	}
	return ""
}

var elementOf = regexp.MustCompile(`^\w+<(?:\w+,)?(\w+)>$`)

func (s *scene) resultType(call *node) string {
	owner := s.typeOf(receiver(call))
	switch {
	case s.library(call, "pow", "sqrt", "fabs", "floor", "ceil") && s.c(), receiver(call).Text() == "Math" && method(call, "pow", "sqrt"):
		return "double"
	case s.c():
		return declaredType(s.declaration(call.Get("function")))
	case owner == "Scanner" && method(call, "next", "nextLine"), owner == "BufferedReader" && method(call, "readLine"),
		owner == "String" && method(call, "substring", "trim", "toLowerCase", "toUpperCase"):
		return "String"
	case method(call, "get") && elementOf.MatchString(owner):
		return elementOf.FindStringSubmatch(owner)[1]
	}
	return ""
}

func declaredType(name *node) string {
	stars := ""
	for n := name; n != nil; n = n.Parent {
		if n.Is("pointer_declarator", "array_declarator") {
			stars += "*"
		} else if n.Is("parenthesized_declarator", "preproc_def", "preproc_function_def", "enumerator", "lambda", "spread_parameter") {
			break
		}
		stars += strings.Repeat("*", strings.Count(n.Get("dimensions").Text(), "["))
		if written := n.Get("type"); written != nil {
			if base := typeName(written.Text()); base != "" && base != "var" {
				return base + stars
			}
			break
		}
	}
	return ""
}

func typeName(written string) string {
	words := strings.Fields(strings.NewReplacer("[", " * ", "]", "", "*", " * ").Replace(written))
	stars := strings.Repeat("*", strings.Count(strings.Join(words, ""), "*"))
	for _, name := range []string{"double", "float", "char", "short", "long", "int", "unsigned"} {
		if slices.Contains(words, name) && !strings.ContainsAny(written, "{<") {
			return strings.Replace(name, "unsigned", "int", 1) + stars
		}
	}
	return strings.Join(words, "")
}

func pointee(pointer string) string {
	if base, ok := strings.CutSuffix(pointer, "*"); ok {
		return base
	}
	return ""
}

func numberType(text string) string {
	switch text = strings.ToLower(text); {
	case !strings.Contains(text, "0x") && strings.ContainsAny(text, ".efd"):
		return "double"
	case strings.HasSuffix(text, "l"):
		return "long"
	}
	return "int"
}

var numeric = []string{"char", "short", "int", "long", "float", "double"}

func wider(a, b string) string {
	i, j := slices.Index(numeric, a), slices.Index(numeric, b)
	if i < 0 || j < 0 {
		return ""
	}
	return numeric[max(i, j, slices.Index(numeric, "int"))]
}

func whole(kind string) bool      { return slices.Contains(numeric[:4], kind) }
func fractional(kind string) bool { return kind == "float" || kind == "double" }
