package cppgrammar

import (
	"iter"
	"regexp"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"darn/analysis"
	"darn/analysis/internal/grammar"
)

// declare takes a namespace's names as the whole file's, since most programs bring them in by "using".
func declare(node *sitter.Node, kind string, source []byte, scope analysis.Span) []grammar.Symbol {
	switch kind {
	case "preproc_def", "preproc_function_def", "enumerator", "enum_specifier":
		return c.Declare(node, kind, source, scope)
	case "class_specifier", "struct_specifier", "union_specifier":
		return class(node, source)
	case "alias_declaration":
		return typeNamed(node.ChildByFieldName("name"), source, scope)
	case "type_parameter_declaration", "optional_type_parameter_declaration", "variadic_type_parameter_declaration":
		return typeNamed(node.NamedChild(0), source, scope)
	case "for_range_loop":
		return declarators(node, kind, source, grammar.SpanOf(node))
	case "declaration", "field_declaration", "type_definition", "function_definition",
		"parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration":
		return declarators(node, kind, source, scope)
	}
	return nil
}

func typeNamed(name *sitter.Node, source []byte, scope analysis.Span) []grammar.Symbol {
	if name == nil || name.IsMissing() || name.Type() != "type_identifier" {
		return nil
	}
	scope.Start = int(name.StartByte())
	return []grammar.Symbol{grammar.SymbolAt(name, source, grammar.TypeName, scope)}
}

// class returns a class's name, and opens it and its bases in its body.
func class(node *sitter.Node, source []byte) []grammar.Symbol {
	body := node.ChildByFieldName("body")
	if body == nil {
		return nil
	}
	symbols := typeNamed(lastName(node.ChildByFieldName("name")), source, analysis.Span{End: len(source)})
	own := className(node, source)
	symbols = append(symbols, grammar.Symbol{Name: own, Role: grammar.Opening, Scope: grammar.SpanOf(body)})
	for _, clause := range children(node) {
		if clause.Type() != "base_class_clause" {
			continue
		}
		for _, base := range children(clause) {
			if name := lastName(base); name != nil && name.Type() == "type_identifier" {
				symbols = append(symbols, grammar.Symbol{Name: name.Content(source), Role: grammar.Opening, Owner: own})
			}
		}
	}
	return symbols
}

// className is that of a class, or a stand-in if it has none.
func className(class *sitter.Node, source []byte) string {
	if name := lastName(class.ChildByFieldName("name")); name != nil {
		return name.Content(source)
	}
	return "(unnamed)"
}

// lastName returns the "c" of "a::b::c<d>".
func lastName(node *sitter.Node) *sitter.Node {
	for node != nil && (node.Type() == "qualified_identifier" || strings.HasPrefix(node.Type(), "template_")) {
		node = node.ChildByFieldName("name")
	}
	return node
}

// children yields each child with its field.
func children(node *sitter.Node) iter.Seq2[string, *sitter.Node] {
	return func(yield func(string, *sitter.Node) bool) {
		cursor := sitter.NewTreeCursor(node)
		defer cursor.Close()
		for more := cursor.GoToFirstChild(); more && yield(cursor.CurrentFieldName(), cursor.CurrentNode()); {
			more = cursor.GoToNextSibling()
		}
	}
}

func declarators(node *sitter.Node, kind string, source []byte, scope analysis.Span) (symbols []grammar.Symbol) {
	var words []string // those that qualify the type
	written := ""
	elsewhere := false // it is defined
	for field, child := range children(node) {
		switch {
		case field == "type":
			written = strings.Join(append(words, strings.Fields(child.Content(source))...), " ")
		case child.Type() == "type_qualifier" && written == "":
			words = append(words, child.Content(source))
		case child.Type() == "type_qualifier":
			written += " " + child.Content(source)
		case child.Type() == "storage_class_specifier":
			word := child.Content(source)
			elsewhere = word == "extern" || word == "static" && kind == "field_declaration"
		case field == "default_value" && len(symbols) > 0:
			symbols[len(symbols)-1].Defined = true
		case field == "declarator":
			s := grammar.Symbol{Type: family(written), Written: written, Defined: !elsewhere}
			for _, name := range boundBy(unwrap(child, source, &s)) {
				s.Name, s.At = nameOf(name, source), int(name.StartByte())
				symbols = append(symbols, placed(s, node, source, scope)...)
			}
		}
	}
	return symbols
}

// boundBy returns the name that a declarator ends in, or those of a structured binding.
func boundBy(node *sitter.Node) (names []*sitter.Node) {
	if node == nil || node.IsMissing() {
		return nil
	}
	if node.Type() != "structured_binding_declarator" {
		return []*sitter.Node{node}
	}
	for _, child := range children(node) {
		if child.Type() == "identifier" && !child.IsMissing() {
			names = append(names, child)
		}
	}
	return names
}

// nameOf writes an operator's name as compilers do, with no space before a sign.
func nameOf(name *sitter.Node, source []byte) string {
	text := name.Content(source)
	if name.Type() == "operator_cast" {
		text, _, _ = strings.Cut(text, "(")
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.Join(strings.Fields(text), "")
}

// placed gives a symbol its role, owner and scope. A method that is defined outside its class also opens the class.
func placed(s grammar.Symbol, node *sitter.Node, source []byte, scope analysis.Span) []grammar.Symbol {
	kind := node.Type()
	s.Scope = analysis.Span{Start: s.At, End: len(source)}
	if kind == "type_definition" {
		s.Role = grammar.TypeName
		return []grammar.Symbol{s}
	}
	if s.Role == grammar.Function {
		s.Defined = kind == "function_definition"
	}
	if s.Owner != "" {
		opening := grammar.Symbol{Name: s.Owner, Role: grammar.Opening, Scope: grammar.SpanOf(node)}
		if s.Role == grammar.Function {
			s.Scope = opening.Scope
		} else {
			s.Role = grammar.Member
		}
		return []grammar.Symbol{s, opening}
	}
	var body *sitter.Node
	if s.Role == grammar.Function || kind == "field_declaration" || scope.End == len(source) {
		body = bodyAround(node)
	}
	switch {
	case body != nil && body.Type() == "declaration_list":
		if name := body.Parent().ChildByFieldName("name"); name != nil {
			path := strings.Split(name.Content(source), "::")
			s.Namespace = path[len(path)-1]
		}
	case body != nil && s.Role == grammar.Function:
		s.Owner = className(body.Parent(), source)
		s.Scope = grammar.SpanOf(body)
	case body != nil:
		s.Owner = className(body.Parent(), source)
		s.Role = grammar.Member
		s.Scope.Start = int(body.StartByte())
	case s.Role != grammar.Function:
		s.Scope.End = scope.End
	}
	return []grammar.Symbol{s}
}

// bodyAround returns the body of the class or namespace of which a declaration is a member, or nil.
func bodyAround(node *sitter.Node) *sitter.Node {
	for node = node.Parent(); node != nil; node = node.Parent() {
		kind := node.Type()
		if kind == "field_declaration_list" || kind == "declaration_list" {
			return node
		}
		if kind != "template_declaration" && !strings.HasPrefix(kind, "preproc_") {
			break
		}
	}
	return nil
}

// unwrap descends from a declarator to its name, adding what it passes to the symbol.
func unwrap(node *sitter.Node, source []byte, s *grammar.Symbol) *sitter.Node {
	for depth := 0; node != nil && depth < grammar.MaxNesting; depth++ {
		next := node.ChildByFieldName("declarator")
		switch node.Type() {
		case "identifier", "field_identifier", "type_identifier", "destructor_name", "operator_name",
			"structured_binding_declarator":
			return node
		case "operator_cast":
			s.Role = grammar.Function
			return node
		case "qualified_identifier":
			if owner := lastName(node.ChildByFieldName("scope")); owner != nil {
				s.Owner = owner.Content(source)
			}
			next = node.ChildByFieldName("name")
		case "template_function", "template_method":
			next = node.ChildByFieldName("name")
		case "init_declarator":
			s.Defined = true
		case "pointer_declarator":
			s.Type += "*"
			s.Written += "*"
			s.Role = grammar.Variable // of "(*f)(int)"; the pointer of "*f(int)" comes first
		case "array_declarator":
			s.Type += "*"
			s.Written += "[]"
		case "function_declarator":
			s.Role = grammar.Function
		case "reference_declarator":
			s.Written += node.Child(0).Type()
			next = node.NamedChild(0)
		case "parenthesized_declarator", "variadic_declarator", "attributed_declarator":
			next = node.NamedChild(0)
		}
		node = next
	}
	return nil
}

var (
	qualifier = regexp.MustCompile(`\b(?:const|constexpr|volatile|mutable)\b ?|\bstd ?:: ?`)
	sequence  = regexp.MustCompile(`^(?:vector|deque) ?<(.*)>$|^array ?<(.*),[^,]*>$`)
	whole     = regexp.MustCompile(`^(?:(?:int|long|short|signed|unsigned|bool|void|enum \w+|\w+_t) ?)*$`)
)

// family counts a vector as an array of its elements.
func family(written string) string {
	plain := strings.TrimSpace(qualifier.ReplaceAllString(written, ""))
	if match := sequence.FindStringSubmatch(plain); match != nil {
		element := strings.TrimRight(match[1]+match[2], "* ")
		return family(element) + "*" + strings.Repeat("*", strings.Count((match[1] + match[2])[len(element):], "*"))
	}
	switch plain {
	case "string":
		return "String"
	case "float", "double", "long double":
		return "float"
	case "char", "signed char", "unsigned char":
		return "char"
	}
	if whole.MatchString(plain) {
		return "int"
	}
	return "struct"
}
