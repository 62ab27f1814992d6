package java

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
)

// This file reads the tree of a program that does not build.

const (
	creation     = "object_creation_expression"
	wholeTypes   = "byte short int long"
	numberTypes  = wholeTypes + " float double"
	primitives   = numberTypes + " char boolean"
	classBody    = "class_body"
	fieldKind    = "field_declaration"
	argumentList = "argument_list"
)

// wrappers names the class of each primitive type.
var wrappers = map[string]string{
	"byte": "Byte", "short": "Short", "int": "Integer", "long": "Long", "float": "Float", "double": "Double",
	"char": "Character", "boolean": "Boolean",
}

// unboxed returns the primitive type of a wrapper class, and any other type as it is.
func unboxed(kind string) string {
	for primitive, wrapper := range wrappers {
		if kind == wrapper {
			return primitive
		}
	}
	return kind
}

// caret returns the offset at which javac reports an error about a whole expression.
func caret(n *node) int {
	tokenAfter := func(part *node) int {
		tokens := n.Tokens()
		i := slices.IndexFunc(tokens, func(t syntax.Token) bool { return part != nil && t.Start >= part.End })
		if i < 0 {
			return n.Start
		}
		return tokens[i].Start
	}
	switch {
	case n.Operator() != nil:
		return n.Operator().Start
	case n.Is("call") && n.Get("arguments") != nil:
		return n.Get("arguments").Start
	case n.Is("member", "index", "choice") && len(n.Children) > 0:
		return tokenAfter(n.Children[0])
	}
	return n.Start
}

// innermost returns the smallest node at the error.
func (s *site) innermost() *node {
	found := s.root
	for {
		holdsError := func(n *node) bool { return n.Start <= s.Error.At && s.Error.At < n.End }
		i := slices.IndexFunc(found.Children, holdsError)
		if i < 0 {
			return found
		}
		found = found.Children[i]
	}
}

// enclosing returns the smallest node of one of the kinds that holds the error.
func (s *site) enclosing(kinds ...string) *node { return selfOrWithin(s.innermost(), kinds...) }

func selfOrWithin(n *node, kinds ...string) *node {
	if n.Is(kinds...) {
		return n
	}
	return n.Within(kinds...)
}

// expression returns the expression that the error is about, or nil.
func (s *site) expression() *node {
	n := s.innermost()
	if n.Is(argumentList) {
		n = n.Parent
	}
	if caret(n) != s.Error.At {
		return nil
	}
	return n.Inner()
}

// use returns the name that the error is about, and the member, call or name that it is the end of.
func (s *site) use() (name, whole *node) {
	name = s.innermost()
	if name.Is("member", "call") { // javac points at the dot
		name = name.Get("name")
	}
	if name != nil && name.Field == "name" && name.Parent.Is("member", "call") {
		return name, name.Parent
	}
	return name, name
}

// assignmentTo returns the assignment whose left side is a node, or nil.
func assignmentTo(n *node) *node {
	if outer := n.Outer(); outer.Is("assign") && outer.Get("left") == n {
		return outer
	}
	return nil
}

// declarationOf returns the variable, parameter or for-each loop that declares a name where a node stands, or nil.
func declarationOf(name string, at *node) *node {
	for scope := at; scope != nil; scope = scope.Parent {
		for _, declared := range declaredIn(scope) {
			if declared.Get("name").Text() == name && (scope.Is(classBody) || declared.Start < at.Start) {
				return declared
			}
		}
		if scope.Is("each") && scope.Get("left").Text() == name {
			return scope
		}
	}
	return nil
}

// declaredIn returns the variables or parameters that belong to a block, a loop, a class's body or a method.
func declaredIn(scope *node) (found []*node) {
	for _, child := range scope.Items() {
		if !child.Is("declaration", fieldKind, "formal_parameters") {
			continue
		}
		for _, declared := range child.Items() {
			if declared.Is("variable", "formal_parameter") {
				found = append(found, declared)
			}
		}
	}
	return found
}

// writtenType returns the node that gives the type of a variable, a parameter or a loop's variable.
func writtenType(declared *node) *node {
	if declared.Is("variable") {
		return declared.Parent.Get("type")
	}
	return declared.Get("type")
}

func declaredType(declared *node) string {
	return strings.Join(strings.Fields(writtenType(declared).Text()+declared.Get("dimensions").Text()), "")
}

// rawType returns "List" from "List<String>".
func rawType(kind string) string {
	raw, _, _ := strings.Cut(kind, "<")
	return raw
}

// methodsNamed returns the file's methods and constructors that have a name.
func (s *site) methodsNamed(name string) (found []*node) {
	for method := range s.root.All("function") {
		if method.Name() == name {
			found = append(found, method)
		}
	}
	return found
}

// classNamed returns the file's class of a name, or nil.
func (s *site) classNamed(name string) *node {
	return s.root.Find(func(n *node) bool { return n.Is("class") && n.Name() == name })
}

func modifiersOf(declaration *node) *node {
	if first := declaration.Item(0); first.Is("modifiers") {
		return first
	}
	return nil
}

func hasModifier(declaration *node, word string) bool {
	return slices.Contains(syntax.Texts(modifiersOf(declaration).Tokens()), word)
}

// usualResults lists, by their result's type, the library's methods that beginners call most.
var usualResults = map[string]string{
	"int":     "length size nextInt parseInt indexOf compareTo",
	"long":    "nextLong parseLong round",
	"double":  "nextDouble parseDouble sqrt pow random floor ceil",
	"char":    "charAt",
	"boolean": "equals equalsIgnoreCase contains isEmpty startsWith endsWith hasNext",
	"String":  "next nextLine readLine substring trim toString format toUpperCase toLowerCase",
}

// typeOf returns an expression's type, or "" if it cannot tell.
func (s *site) typeOf(n *node) string {
	n = n.Inner()
	switch {
	case n.Is("number"):
		return checks.NumberType(n.Text())
	case n.Is("string"):
		return "String"
	case n.Is("char"):
		return "char"
	case n.Is("true", "false"), n.Does("!", "&&", "||", "==", "!=", "<", "<=", ">", ">="):
		return "boolean"
	case n.Is("name"):
		return declaredType(declarationOf(n.Text(), n))
	case n.Is("member") && n.Get("object").Is("this"):
		return declaredType(declarationOf(n.Name(), n.Within(classBody)))
	case n.Is("member"):
		return map[string]string{"length": "int", "PI": "double"}[n.Name()]
	case n.Is("cast", creation):
		return n.Get("type").Text()
	case n.Is("index"):
		return strings.TrimSuffix(s.typeOf(n.Get("object")), "[]")
	case n.Is("unary", "update", "choice"):
		return s.typeOf(n.Item(-1))
	case n.Is("binary"):
		return widerType(s.typeOf(n.Get("left")), s.typeOf(n.Get("right")))
	case n.Is("call"):
		return s.resultOf(n)
	}
	return ""
}

func (s *site) resultOf(call *node) string {
	if own := s.methodsNamed(call.Name()); len(own) > 0 {
		return own[0].Get("type").Text()
	}
	for kind, methods := range usualResults {
		if oneOf(call.Name(), methods) {
			return kind
		}
	}
	return ""
}

// widerType returns the type of arithmetic on two types, or of joining them to a string.
func widerType(a, b string) string {
	for _, kind := range []string{"String", "", "double", "float", "long"} {
		if a == kind || b == kind {
			return kind
		}
	}
	return "int"
}

// returnsOf returns a method's own return statements.
func returnsOf(method *node) (found []*node) {
	for statement := range method.All("return") {
		if statement.Within("function", "lambda") == method {
			found = append(found, statement)
		}
	}
	return found
}

// returnedType returns the type of what a method returns: "void" if nothing, and "" if it cannot tell.
func (s *site) returnedType(method *node) string {
	kind := ""
	returnsValue := false
	for _, statement := range returnsOf(method) {
		returnsValue = returnsValue || statement.Item(0) != nil
		if next := s.typeOf(statement.Item(0)); oneOf(next, numberTypes) && oneOf(kind, numberTypes) {
			kind = widerType(kind, next)
		} else {
			kind = cmp.Or(kind, next)
		}
	}
	if !returnsValue {
		return "void"
	}
	return kind
}
