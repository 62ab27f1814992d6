package checks

import (
	"slices"
	"strings"
)

// TypeOf returns an expression's type, or "" if there is any doubt. A declared type is its name, with a "*" for
// each pointer or array. Whole numbers are "char", "short", "int" or "long", whatever their sign.
func (p *Pass) TypeOf(n *node) string {
	n = n.Inner()
	switch {
	case n == nil:
		return ""
	case p.traits.InferType != nil:
		return p.traits.InferType(p, n)
	case n.Is("number"):
		return NumberType(n.Text())
	case n.Is("char"):
		return "char"
	case n.Is("string"):
		return p.traits.StringType
	case p.measured(n) != nil:
		return "int"
	case n.Is("name", "member"):
		return p.DeclaredType(n)
	case n.Is("cast"):
		return typeName(n.Get("type").Text())
	case n.Is("index"):
		return p.itemType(p.TypeOf(n.Item(0)))
	case isDereference(n):
		return pointee(p.TypeOf(n.Item(0)))
	case isAddress(n) && p.TypeOf(n.Item(0)) != "":
		return p.TypeOf(n.Item(0)) + "*"
	case n.Is("update"), n.Is("unary") && n.Does("-", "+"):
		return p.TypeOf(n.Item(0))
	case n.Is("binary") && n.Does("+", "-", "*", "/", "%"):
		return wider(p.TypeOf(n.Get("left")), p.TypeOf(n.Get("right")))
	case n.Is("call") && !p.isOverloaded(n.Name()):
		return p.traits.ResultType(p, n)
	}
	return ""
}

// AssignedType returns the type of every value that a name's variable is given, or "" unless they agree.
// Adding to a variable or subtracting from it is taken to keep its type.
func (p *Pass) AssignedType(name *node) string {
	v := p.variables[name]
	if v == nil {
		return ""
	}
	if v.inferring {
		return v.kind
	}
	v.inferring = true
	var kinds []string
	for _, write := range v.writes {
		operator := accumulation(write)
		switch {
		case write.Parent.Is("each") && p.CallsLibrary(write.Parent.Get("right"), "range"):
			kinds = append(kinds, "int")
		case operator != "+" && operator != "-":
			kinds = append(kinds, p.TypeOf(valueOf(write)))
		}
	}
	if len(slices.Compact(kinds)) == 1 {
		v.kind = kinds[0]
	}
	return v.kind
}

// unreadDeclarators are the kinds of node inside which a declared name's type is not worked out.
var unreadDeclarators = []string{
	"parenthesized_declarator", "preproc_def", "preproc_function_def", "enumerator", "lambda", "spread_parameter",
	"structured_binding_declarator",
}

// DeclaredType returns the type with which a variable, a member or a function's result was declared, or "".
func (p *Pass) DeclaredType(mention *node) string {
	stars := 0
	for n := p.declaration(mention); n != nil && !n.Is(unreadDeclarators...); n = n.Parent {
		if n.Is("pointer_declarator", "array_declarator") {
			stars++
		}
		stars += strings.Count(n.Get("dimensions").Text(), "[")
		written := n.Get("type")
		if written == nil {
			continue
		}
		base := typeName(written.Text())
		if base == "auto" && n.Is("each") && stars == 0 && !n.Get("right").Holds(mention) {
			return p.itemType(p.TypeOf(n.Get("right")))
		}
		if oneOf(base, "", "var", "auto") {
			return ""
		}
		return base + strings.Repeat("*", stars)
	}
	return ""
}

// typeName turns a type as it was written into the form that TypeOf returns.
func typeName(written string) string {
	words := strings.Fields(strings.NewReplacer("[", " * ", "]", "", "*", " * ", "std::", "").Replace(written))
	stars := strings.Repeat("*", strings.Count(strings.Join(words, ""), "*"))
	for _, name := range []string{"double", "float", "char", "short", "long", "int", "unsigned"} {
		if slices.Contains(words, name) && !strings.ContainsAny(written, "{<") {
			return strings.Replace(name, "unsigned", "int", 1) + stars
		}
	}
	return strings.Join(words, "")
}

// pointee returns the type that a pointer or an array holds, or "" for any other type.
func pointee(pointer string) string {
	if base, ok := strings.CutSuffix(pointer, "*"); ok {
		return base
	}
	return ""
}

// NumberType returns "int", "long" or "double" for a number as it was written.
func NumberType(text string) string {
	text = strings.ToLower(text)
	switch {
	case !strings.Contains(text, "0x") && strings.ContainsAny(text, ".efd"):
		return "double"
	case strings.HasSuffix(text, "l"):
		return "long"
	}
	return "int"
}

// numeric lists the types of number, narrowest first.
var numeric = []string{"char", "short", "int", "long", "float", "double"}

// wider returns the type of arithmetic on two types, or "" unless both are numbers.
func wider(a, b string) string {
	i, j := slices.Index(numeric, a), slices.Index(numeric, b)
	if i < 0 || j < 0 {
		return ""
	}
	return numeric[max(i, j, slices.Index(numeric, "int"))]
}

func isNumeric(kind string) bool    { return slices.Contains(numeric, kind) }
func isWhole(kind string) bool      { return isNumeric(kind) && !isFractional(kind) }
func isFractional(kind string) bool { return kind == "float" || kind == "double" }

// isPointer reports whether a type is a pointer's or an array's.
func isPointer(kind string) bool { return strings.HasSuffix(kind, "*") }

// oneOf reports whether a name is among some others.
func oneOf(name string, names ...string) bool { return slices.Contains(names, name) }
